package dev.muster.launcher.attempt;

import dev.muster.launcher.job.JobRunner;
import dev.muster.launcher.job.MpiexecCall;
import dev.muster.launcher.os.Signal;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A command that is one call of mpiexec. It runs as a thread, which saves the launcher a JVM. */
final class InProcessMpiexec implements LauncherCommand {
  private final Thread thread;
  private @Nullable JobRunner runner;
  private @Nullable Signal stoppedBy;
  private volatile OptionalInt code = OptionalInt.empty();

  /** Starts the call. {@code onEnd} runs once it has an exit code. */
  InProcessMpiexec(List<String> arguments, Map<String, String> environment, Runnable onEnd) {
    thread =
        Thread.ofPlatform()
            .name("mpiexec")
            .daemon()
            .start(() -> run(arguments, environment, onEnd));
  }

  private void run(List<String> arguments, Map<String, String> environment, Runnable onEnd) {
    int result = 1; // This stays if a bug ends the thread.
    try {
      result = MpiexecCall.run(arguments, environment, _ -> {}, this::started);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      code = OptionalInt.of(result);
      onEnd.run();
    }
  }

  private synchronized void started(JobRunner next) {
    runner = next;
    if (stoppedBy != null) {
      next.signal(stoppedBy);
    }
  }

  @Override
  public OptionalInt exitCode() {
    return code;
  }

  @Override
  public boolean hasProcesses() {
    return code.isEmpty();
  }

  @Override
  public synchronized void stop(Signal signal) {
    stoppedBy = signal;
    forward(signal);
  }

  @Override
  public synchronized void forward(Signal signal) {
    if (runner != null) {
      runner.signal(signal);
    }
  }

  /** mpiexec has deadlines of its own for its ranks and its reader. */
  @Override
  public void kill() throws InterruptedException {
    thread.join();
  }
}
