package dev.muster.abi.extension;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.process.CallingThread;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.request.Request;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * The calls by which a program adds work to MPI's progress, and drives that progress. A task is
 * polled while the thread that started it waits or tests (any thread, for MPIX_STREAM_NULL), by
 * MPIX_Stream_progress, and by its stream's progress thread.
 */
public final class ProgressCalls {
  private static final Queue<AsyncTask> TASKS = new ConcurrentLinkedQueue<>();

  /** Whether this thread is within a task's function, whose own MPI calls poll no task. */
  private static final ThreadLocal<Boolean> POLLING = ThreadLocal.withInitial(() -> false);

  private ProgressCalls() {}

  public static void asyncStart(long function, long state, int handle) {
    Engine engine = ThisRank.core().engine();
    Stream stream = Stream.HANDLES.get(handle);
    TASKS.add(new AsyncTask(Pointers.checked(function, "poll_fn"), state, stream));
    engine.setProgramPoll(ProgressCalls::pollOwnTasks);
    LockSupport.unpark(stream.progressThread);
  }

  /** The library has threads of its own that wait too, and must run none of the program. */
  private static boolean pollOwnTasks() {
    return !TASKS.isEmpty()
        && CallingThread.isOfProgram()
        && poll(task -> task.starter.equals(Thread.currentThread()) || task.stream.isPredefined());
  }

  /** Polls some of the tasks, and returns whether there were any. */
  private static boolean poll(Predicate<AsyncTask> chosen) {
    if (POLLING.get()) {
      return false;
    }
    boolean any = false;
    POLLING.set(true);
    try {
      // A copy, so that the call returns even if each task starts another.
      for (AsyncTask task : TASKS.stream().filter(chosen).toList()) {
        any = true;
        if (task.poll()) {
          TASKS.remove(task);
        }
      }
    } finally {
      POLLING.set(false);
    }
    return any;
  }

  /** As in MPICH, a handle of no request counts as complete. */
  public static int requestIsComplete(int handle) {
    Request request = Request.HANDLES.find(handle);
    return request == null || request.isComplete() ? 1 : 0;
  }

  public static void streamProgress(int handle) {
    Stream stream = Stream.HANDLES.get(handle);
    ThisRank.core().engine().poll();
    poll(task -> task.stream.equals(stream));
  }

  public static synchronized void startProgressThread(int handle) {
    Stream stream = Stream.HANDLES.get(handle);
    if (stream.progressThread == null) {
      ThisRank.core().engine().setAsyncProgress(true);
      Thread thread =
          Thread.ofPlatform().daemon().name("muster-stream").unstarted(() -> run(stream));
      stream.progressThread = thread;
      thread.start();
    }
  }

  /** The engine's own thread moves the messages, so this one sleeps while it has no task. */
  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  private static void run(Stream stream) {
    while (Thread.currentThread().equals(stream.progressThread)) {
      if (poll(task -> task.stream.equals(stream))) {
        Thread.yield();
      } else {
        LockSupport.park();
      }
    }
  }

  public static void stopProgressThread(int handle) {
    Stream stream = Stream.HANDLES.get(handle);
    Thread thread;
    synchronized (ProgressCalls.class) {
      thread = stream.progressThread;
      stream.progressThread = null;
    }
    if (thread == null) {
      return;
    }
    LockSupport.unpark(thread);
    try {
      if (!thread.equals(Thread.currentThread())) {
        thread.join();
      }
    } catch (InterruptedException e) {
      throw new CallException(
          ErrorClass.INTERN, "the wait for the progress thread was interrupted");
    }
    ThisRank.core().engine().setAsyncProgress(false);
  }
}
