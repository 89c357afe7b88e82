package mpi;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent.Threw;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.Thread.UncaughtExceptionHandler;

/**
 * Ends a rank when one of its threads dies of an exception. Java would let the other threads go on,
 * and the other ranks would wait for ever. The launcher prints the stack trace, once for the job.
 */
final class UncaughtExceptions {
  private final LaunchContext launch;
  private final Thread main = Thread.currentThread();
  private final UncaughtExceptionHandler programHandler = main.getUncaughtExceptionHandler();

  private UncaughtExceptions(LaunchContext launch) {
    this.launch = launch;
  }

  /** Watches the calling thread, and all others unless the program has a handler for them. */
  static void watch(LaunchContext launch) {
    UncaughtExceptions handler = new UncaughtExceptions(launch);
    handler.main.setUncaughtExceptionHandler(handler::inMain);
    if (Thread.getDefaultUncaughtExceptionHandler() == null) {
      Thread.setDefaultUncaughtExceptionHandler(handler::inAny);
    }
  }

  private void inMain(Thread thread, Throwable error) {
    try {
      programHandler.uncaughtException(thread, error);
    } finally {
      fail(thread, error);
    }
  }

  private void inAny(Thread thread, Throwable error) {
    if (thread.equals(main)) {
      return; // inMain led here, through the thread's group.
    }
    if (ThisRank.WORLD_MODEL.isFinalized() || isShuttingDown()) {
      print(thread, error);
    } else if (thread.isDaemon()) {
      print(thread, error);
      String evidence =
          "The daemon thread \"%s\" has died of %s."
              .formatted(thread.getName(), error.getClass().getName());
      launch.reporter().warn(new Diagnosis("ThreadDied", evidence, "The job goes on."));
    } else {
      fail(thread, error);
    }
  }

  private void fail(Thread thread, Throwable error) {
    String trace = trace(error);
    System.out.flush();
    if (trace.length() > Threw.MAX_TRACE_CHARS) {
      print(thread, error);
    }
    launch.observer().send(Threw.of(thread.getName(), trace));
    // It exits on a thread of its own, as a shutdown hook may wait for this one.
    Thread.ofPlatform().daemon(false).name("muster-exit").start(() -> System.exit(1));
  }

  private static void print(Thread thread, Throwable error) {
    System.err.print(new Threw(thread.getName(), trace(error)).text());
  }

  private static String trace(Throwable error) {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  /** During a shutdown, the process has its exit code already. */
  private static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException shuttingDown) {
      return true;
    }
  }
}
