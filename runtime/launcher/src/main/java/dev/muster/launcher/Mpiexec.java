package dev.muster.launcher;

import dev.muster.launcher.job.JobRunner;
import dev.muster.launcher.job.MpiexecCall;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.CallLog;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** The {@code mpiexec} command. docs/mpiexec.md is its manual. */
public final class Mpiexec {

  private Mpiexec() {}

  public static void main(String[] arguments) throws InterruptedException {
    Invocation invocation = MainArguments.read("mpiexec", arguments);
    Processes.exitAtOnce(run(invocation.arguments(), invocation.environment()));
  }

  /** Runs one job, and returns its exit code. It takes over this process's streams and signals. */
  public static int run(List<String> arguments, Map<String, String> environment)
      throws InterruptedException {
    return run(arguments, environment, _ -> {});
  }

  /**
   * Runs one job as {@link #run(List, Map)} does.
   *
   * @param onFailure gets the job's failure, or why it was refused, after that has been printed
   */
  public static int run(
      List<String> arguments, Map<String, String> environment, Consumer<JobFailure> onFailure)
      throws InterruptedException {
    return MpiexecCall.run(
        arguments, environment, onFailure, runner -> passSignals(runner, environment));
  }

  /**
   * A second signal kills the ranks at once, except under a launcher. That signals its script and
   * the script's calls, and the script may well pass the signal on too.
   */
  private static void passSignals(JobRunner runner, Map<String, String> environment) {
    boolean underLauncher = environment.containsKey(CallLog.VARIABLE);
    AtomicBoolean signalled = new AtomicBoolean();
    for (Signal signal : List.of(Signal.INT, Signal.TERM, Signal.HUP)) {
      SignalHandlers.handle(
          signal,
          () -> {
            if (!signalled.getAndSet(true) || !underLauncher) {
              runner.signal(signal);
            }
          });
    }
    SignalHandlers.handle(Signal.USR1, () -> runner.signal(Signal.USR1));
  }
}
