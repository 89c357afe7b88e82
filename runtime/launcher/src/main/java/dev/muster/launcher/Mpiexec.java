package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.job.FabricCheck;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.OptionParser;
import dev.muster.launcher.options.ParsedCommandLine;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.plan.Planner;
import dev.muster.launcher.pod.StacksSocket;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.TerminationLog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The {@code mpiexec} command. docs/mpiexec.md is its manual. */
public final class Mpiexec {

  private Mpiexec() {}

  public static void main(String[] arguments) throws InterruptedException {
    Invocation invocation = MainArguments.read("mpiexec", arguments);
    System.exit(run(invocation.arguments(), invocation.environment()));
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
    TerminationLog log = new TerminationLog(environment);
    Planner.Plan plan;
    try {
      ParsedCommandLine request = OptionParser.parse(arguments, environment);
      if (!(request instanceof MpiexecOptions options)) {
        System.out.println(((ParsedCommandLine.PrintText) request).text());
        return 0;
      }
      plan = new Planner(options, environment, Distribution.running()).plan();
    } catch (DiagnosedException refused) {
      JobFailure failure = JobFailure.ofJob(refused.diagnosis(), JobFailure.BAD_INPUT_CODE);
      log.write(failure);
      Messages.print("mpiexec", refused.diagnosis().text());
      onFailure.accept(failure);
      return JobFailure.BAD_INPUT_CODE;
    }
    for (String note : plan.notes()) {
      Messages.print("mpiexec", note);
    }
    Optional<JobFailure> failure =
        FabricCheck.runChecked(
            plan.job(),
            plan.bootstrap(),
            log,
            runner -> StacksSocket.serve(environment, runner::describeRanks));
    failure.ifPresent(onFailure);
    return failure.isPresent() ? failure.get().exitCode() : 0;
  }
}
