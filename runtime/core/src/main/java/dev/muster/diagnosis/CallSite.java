package dev.muster.diagnosis;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where a program is.
 *
 * @param call the MPI call that it is in, such as {@code recv}; empty outside MPI
 * @param source its own innermost line, such as {@code Main.main(Main.java:12)}; empty if its
 *     thread has ended
 */
public record CallSite(String call, String source) {
  /** Keeps an event's line within the agent's limit, whatever the program's names. */
  private static final int MAX_SOURCE_CHARS = 200;

  private static final Map<String, Boolean> LIBRARY_CLASSES = new ConcurrentHashMap<>();

  /**
   * Returns a phrase that follows a verb, such as " in recv at Main.main(Main.java:12)". It is
   * empty if nothing is known.
   */
  public String text() {
    return (call.isEmpty() ? "" : " in " + call) + (source.isEmpty() ? "" : " at " + source);
  }

  /** Reads a stack, innermost frame first. */
  public static CallSite of(StackTraceElement[] stack) {
    int outermostCall = stack.length - 1;
    while (outermostCall >= 0 && !isBinding(stack[outermostCall])) {
      outermostCall--;
    }
    String call = outermostCall < 0 ? "" : callName(stack[outermostCall]);
    for (int i = outermostCall + 1; i < stack.length; i++) {
      if (!isJdk(stack[i])) {
        return new CallSite(call, line(stack[i]));
      }
    }
    return new CallSite(call, "");
  }

  /**
   * The index of the frame by which the program entered the library most recently, or -1. It
   * differs from the outermost one where the library has called the program back.
   */
  public static int entry(StackTraceElement[] stack) {
    int entry = -1;
    for (int i = 0; i < stack.length && (isJdk(stack[i]) || isOurs(stack[i])); i++) {
      entry = isBinding(stack[i]) ? i : entry;
    }
    return entry;
  }

  /** What a frame of the binding is called in messages: {@code send}, or {@code new File}. */
  public static String callName(StackTraceElement frame) {
    String method = frame.getMethodName();
    return method.equals("<init>") ? frame.getClassName().replace("mpi.", "new ") : method;
  }

  /**
   * Whether a frame belongs to the Java binding, and not to a class that the program put in package
   * {@code mpi}.
   */
  private static boolean isBinding(StackTraceElement frame) {
    return frame.getClassName().startsWith("mpi.") && isOurs(frame);
  }

  private static boolean isOurs(StackTraceElement frame) {
    String name = frame.getClassName();
    return (name.startsWith("mpi.") || name.startsWith("dev.muster."))
        && LIBRARY_CLASSES.computeIfAbsent(name.split("\\$", 2)[0], CallSite::liesBesideThisClass);
  }

  /**
   * It compares the places of the class files. The classes' code sources cannot tell, since one
   * from a start-up cache keeps the path at which the cache was made.
   */
  private static boolean liesBesideThisClass(String name) {
    return place(name).equals(place(CallSite.class.getName()));
  }

  private static Optional<String> place(String className) {
    String file = "/" + className.replace('.', '/') + ".class";
    return Optional.ofNullable(CallSite.class.getResource(file))
        .map(url -> url.toString().replace(file, ""));
  }

  private static boolean isJdk(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  private static String line(StackTraceElement frame) {
    String line =
        new StackTraceElement(
                frame.getClassName(),
                frame.getMethodName(),
                frame.getFileName(),
                frame.getLineNumber())
            .toString();
    return line.substring(Math.max(0, line.length() - MAX_SOURCE_CHARS));
  }
}
