package dev.muster.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * Has the AddressSanitizer of a C or Fortran program check a copy, which it cannot see by itself.
 * Only such a program loads this class.
 */
final class AddressSanitizer {
  /** libmpi sets it to the address of the function that checks, which is in sanitizer.c. */
  static final String PROPERTY = "muster.addressSanitizer";

  @SuppressWarnings("restricted")
  private static final MethodHandle CHECK =
      Linker.nativeLinker()
          .downcallHandle(
              MemorySegment.ofAddress(Long.getLong(PROPERTY, 0)),
              FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT));

  private AddressSanitizer() {}

  /**
   * Ends the process with the sanitizer's report, if the program may not use all of these bytes.
   */
  static void check(long address, long length, boolean write) {
    try {
      CHECK.invokeExact(address, length, write ? 1 : 0);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
