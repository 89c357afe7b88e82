package dev.muster.launcher.job;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.OptionParser;
import dev.muster.launcher.options.ParsedCommandLine;
import dev.muster.launcher.output.Messages;
import dev.muster.launcher.plan.Planner;
import dev.muster.launcher.pod.StacksSocket;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.CallLog;
import dev.muster.launcher.report.TerminationLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One call of mpiexec, from its command line to its exit code. */
public final class MpiexecCall {
  private MpiexecCall() {}

  /**
   * Runs one job on this process's streams, and returns its exit code.
   *
   * @param onFailure gets the job's failure, or why it was refused, after that has been printed
   * @param onRunner gets each runner before it starts, so that it can be sent signals
   */
  public static int run(
      List<String> arguments,
      Map<String, String> given,
      Consumer<JobFailure> onFailure,
      Consumer<JobRunner> onRunner)
      throws InterruptedException {
    TerminationLog log = TerminationLog.ofCall(given);
    // These mean nothing on another host, or to an mpiexec that a rank starts.
    Map<String, String> environment = new LinkedHashMap<>(given);
    environment.keySet().removeAll(List.of(CallLog.VARIABLE, StacksSocket.VARIABLE));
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
    Optional<JobFailure> failure;
    try (StacksSocket stacks = new StacksSocket(given, arguments)) {
      failure =
          FabricCheck.runChecked(
              plan.job(),
              plan.bootstrap(),
              log,
              onRunner,
              runner -> stacks.serve(runner::describeRanks));
    }
    failure.ifPresent(onFailure);
    return failure.isPresent() ? failure.get().exitCode() : 0;
  }
}
