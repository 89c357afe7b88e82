package dev.muster.cli;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.settings.FabricKind;
import dev.muster.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a program of muster-bench.jar runs. */
final class BenchPlacement {
  @Option(names = "-n", paramLabel = "RANKS", description = "The number of ranks. Default: 2.")
  String ranks = "2";

  @Option(names = "-ppn", paramLabel = "RANKS", description = "Ranks on each host.")
  @Nullable String ranksPerHost;

  @Option(names = "-hosts", paramLabel = "HOST,...", description = "The hosts to run on.")
  @Nullable String hosts;

  @Option(names = "-f", paramLabel = "HOSTFILE", description = "A file that lists the hosts.")
  @Nullable String hostfile;

  @Option(
      names = "--fabric",
      paramLabel = "FABRIC",
      description = "Use only this one of ${COMPLETION-CANDIDATES}. Default: the fastest.")
  @Nullable FabricKind fabric;

  /**
   * Runs a program under mpiexec, and returns the exit code.
   *
   * @param program its class, within the package {@code dev.muster.bench}
   */
  int run(String program, List<String> arguments) throws InterruptedException {
    List<String> line = new ArrayList<>(List.of("-n", ranks));
    option(line, "-ppn", ranksPerHost);
    option(line, "-hosts", hosts);
    option(line, "-f", hostfile);
    if (fabric != null) {
      Collections.addAll(line, "-genv", Setting.FABRICS.variable(), fabric.toString());
    }
    String jar = Distribution.running().home() + "/lib/muster/muster-bench.jar";
    Collections.addAll(line, "--", "java", "-cp", jar, "dev.muster.bench." + program);
    line.addAll(arguments);
    return Mpiexec.run(line, Muster.environment());
  }

  private static void option(List<String> line, String name, @Nullable String value) {
    if (value != null) {
      Collections.addAll(line, name, value);
    }
  }
}
