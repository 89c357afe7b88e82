package dev.muster.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code muster bench}: the benchmark program under mpiexec. */
@Command(
    name = "bench",
    description = "Measure latency and bandwidth between ranks.",
    sortOptions = false,
    footer = {
      "",
      "Other arguments go to the benchmark program:",
      "  pingpong, stream, allreduce   The benchmarks to run. Default: these three.",
      "  barrier                       One more.",
      "  --buffers direct|array        What the ranks send from.",
      "  --quick                       Fewer repetitions.",
      "  --save NAME                   Also write NAME.json and NAME.svg.",
      "  --json                        Print JSON, not tables."
    })
final class BenchCommand implements Callable<Integer> {
  @Mixin BenchPlacement placement = new BenchPlacement();

  @Mixin HelpOption help = new HelpOption();

  @Parameters(hidden = true)
  List<String> benchmarkArguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    return placement.run("Bench", benchmarkArguments);
  }
}
