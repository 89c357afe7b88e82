package dev.muster.launcher;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.agent.Distribution;
import dev.muster.launcher.options.OptionParser;
import dev.muster.launcher.options.Options;
import dev.muster.launcher.options.Request;
import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.pod.StacksSocket;
import dev.muster.launcher.protocol.Failure;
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
      List<String> arguments, Map<String, String> environment, Consumer<Failure> onFailure)
      throws InterruptedException {
    TerminationLog log = new TerminationLog(environment);
    Planner.Plan plan;
    try {
      Request request = OptionParser.parse(arguments);
      if (!(request instanceof Options options)) {
        System.out.println(((Request.Print) request).text());
        return 0;
      }
      plan = new Planner(options, environment, Distribution.running()).plan();
    } catch (DiagnosedException refused) {
      Failure failure = Failure.ofJob(refused.diagnosis(), Failure.BAD_INPUT_CODE);
      log.write(failure);
      Messages.print("mpiexec", refused.diagnosis().text());
      onFailure.accept(failure);
      return Failure.BAD_INPUT_CODE;
    }
    for (String note : plan.notes()) {
      Messages.print("mpiexec", note);
    }
    Optional<Failure> failure =
        FabricCheck.runChecked(
            plan.job(),
            plan.bootstrap(),
            log,
            runner -> StacksSocket.serve(environment, runner::where));
    failure.ifPresent(onFailure);
    return failure.isPresent() ? failure.get().exitCode() : 0;
  }
}
