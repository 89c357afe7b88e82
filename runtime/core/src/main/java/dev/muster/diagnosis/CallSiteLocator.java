package dev.muster.diagnosis;

/** Finds where in its program a thread is. */
public interface CallSiteLocator {
  /**
   * Reads the thread's stack, which works for a program in Java. It is no lambda, as a start-up
   * cache holds none for an interface that has an initialiser.
   */
  CallSiteLocator BY_STACK =
      new CallSiteLocator() {
        @Override
        public CallSite locate(Thread thread) {
          return CallSite.of(thread.getStackTrace());
        }
      };

  CallSite locate(Thread thread);

  default CallSite here() {
    return locate(Thread.currentThread());
  }

  /**
   * Returns only the call that a thread is in, for a profile. It is empty outside MPI.
   *
   * @param inEngine whether it was within the engine just now. A stack is taken at the thread's
   *     next safepoint, which for a loop of the program's own is often in the call that follows.
   */
  default String call(Thread thread, boolean inEngine) {
    StackTraceElement[] stack = thread.getStackTrace();
    boolean certain = inEngine || (stack.length > 0 && stack[0].isNativeMethod());
    for (int i = stack.length - 1; certain && i >= 0; i--) {
      if (stack[i].getClassName().startsWith("mpi.")) {
        return CallSite.callName(stack[i]);
      }
    }
    return "";
  }
}
