package dev.muster.cli;

import dev.muster.cli.check.CheckRank;
import dev.muster.cli.check.CheckReport;
import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.RankVariables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Unmatched;

/**
 * {@code muster check}: starts the check's job, or runs as one of its ranks if a launcher has
 * started it.
 */
@Command(
    name = "check",
    description = "Test launch, versions, limits and the fabric between every two hosts.",
    footer = {"", "Other options go to mpiexec, such as -hosts, -f, -iface, -pwdfile and -genv."})
final class CheckCommand implements Callable<Integer> {
  /** Without one of these, each host gets two ranks, so that its shared memory is tested too. */
  private static final List<String> PLACEMENTS = List.of("-ppn", "-perhost", "-N", "-n", "-np");

  @Option(names = "--json", description = "Print JSON, not tables.")
  boolean json;

  @Mixin HelpOption help = new HelpOption();

  @Unmatched List<String> mpiexecOptions = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> environment = Muster.environment();
    if (environment.containsKey(RankVariables.PMI_FD)) {
      return CheckRank.run(json, environment);
    }
    List<String> line = new ArrayList<>(mpiexecOptions);
    if (Collections.disjoint(line, PLACEMENTS)) {
      Collections.addAll(line, "-ppn", "2");
    }
    String jars = Distribution.running().home() + "/lib/muster/*";
    Collections.addAll(
        line, "java", "-Dstdout.encoding=UTF-8", "-cp", jars, CheckRank.class.getName());
    if (json) {
      line.add("--json");
    }
    List<JobFailure> failures = new ArrayList<>();
    int exitCode = Mpiexec.run(line, environment, failures::add);
    if (json && !failures.isEmpty()) {
      System.out.println(CheckReport.of(failures.getFirst()).json());
    }
    return exitCode;
  }
}
