package dev.muster.cli;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code muster tune}: the tuning program under mpiexec. */
@Command(
    name = "tune",
    description = "Find the fastest collective algorithms for these hosts.",
    sortOptions = false)
final class TuneCommand implements Callable<Integer> {
  @Mixin BenchPlacement placement = new BenchPlacement();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The tuning file, on rank 0's host. Default: ${DEFAULT-VALUE}.")
  String file = "muster.tuning";

  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws InterruptedException {
    return placement.run("tune.Tune", List.of(file));
  }
}
