package dev.muster.os;

import java.io.File;

/**
 * The distribution's small native library. It has what must be quick at its first call and that a
 * JVM cannot give so early: vector loops, and calls to C that need no linking. Whatever uses it
 * also works without it, as in a program that has only mpi.jar.
 */
public final class Libmuster {
  /** Whether the native methods of Muster's classes may be called. */
  public static final boolean IS_LOADED = load();

  private Libmuster() {}

  @SuppressWarnings("restricted")
  private static boolean load() {
    String home = System.getProperty("muster.home");
    if (home == null || !Libmuster.class.getModule().isNativeAccessEnabled()) {
      return false;
    }
    try {
      System.load(new File(home, "lib/muster/libmuster.so").getAbsolutePath());
      return !copiesArrays(new byte[1]);
    } catch (UnsatisfiedLinkError builtForAnotherSystem) {
      return false;
    }
  }

  /**
   * Under {@code -Xcheck:jni}, C gets a copy of an array, which would undo other threads' writes.
   */
  private static native boolean copiesArrays(byte[] zero);

  /** Returns the address of a function of the C library, or 0. */
  static native long find(String function);

  /** Calls a function that returns an int. A result of -1 becomes minus the errno. */
  static native int callForInt(long function, long a, long b, long c, long d, long e, long f);

  /** Returns the result of a system call, or minus its errno. */
  static native long syscall(long number, long a, long b, long c, long d, long e);

  /**
   * Calls a function whose arguments, of which it may have fewer, are integers and pointers. A C
   * rank can always use it, as libmpi is built with the library.
   */
  public static native long call(
      long function, long a, long b, long c, long d, long e, long f, long g, long h, long i);
}
