package dev.muster.os;

import java.io.File;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Tells whether a program has more than one thread, apart from those of the JVM and of this
 * library. Some programs ask for THREAD_MULTIPLE and start no thread, as mpi4py does. In doubt, a
 * thread counts as the program's.
 */
public final class ProgramThreads {
  private static final Pattern NOT_THE_PROGRAMS =
      Pattern.compile(
          "muster-.*|Reference Handler|Finalizer|Signal Dispatcher|Notification Thread"
              + "|Attach Listener|Common-Cleaner|Cleaner-\\d+|DestroyJavaVM");

  /** SIGUSR1, SIGALRM, SIGCHLD and SIGWINCH, which a JVM leaves as it finds them. */
  private static final long SOME_SIGNALS = 1 << 9 | 1 << 13 | 1 << 16 | 1 << 27;

  private ProgramThreads() {}

  /** Virtual threads are detected through the platform threads that carry them. */
  public static boolean areSeveralInJava() {
    return Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !NOT_THE_PROGRAMS.matcher(thread.getName()).matches())
            .count()
        > 1;
  }

  /**
   * Counts the threads of a program in C or Fortran. Its JVM was created with all signals blocked,
   * and gives each of its own threads a name.
   */
  public static boolean areSeveralInC() {
    String[] tasks = new File("/proc/self/task").list();
    if (tasks == null) {
      return true;
    }
    try {
      String process = ProcStatus.field("self", "Name:");
      int count = 0;
      for (String id : tasks) {
        String task = "self/task/" + id;
        long blocked = Long.parseUnsignedLong(ProcStatus.field(task, "SigBlk:"), 16);
        if ((~blocked & SOME_SIGNALS) != 0 || ProcStatus.field(task, "Name:").equals(process)) {
          count++;
        }
      }
      return count > 1;
    } catch (IOException endedMeanwhile) {
      return true;
    }
  }
}
