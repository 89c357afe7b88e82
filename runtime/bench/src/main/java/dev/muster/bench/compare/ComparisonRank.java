package dev.muster.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.bench.BatchTimer;
import dev.muster.bench.Bench;
import dev.muster.bench.Benchmark;
import dev.muster.bench.MessageBuffers;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import mpi.MPI;

/**
 * Muster's ranks in a comparison: {@code ComparisonRank DIRECTORY direct|array}. Each sleeps on a
 * named pipe until {@link ComparisonDriver} requests a batch. src/main/c/bench.c does the same for
 * other MPIs.
 */
public final class ComparisonRank {
  private ComparisonRank() {}

  public static void main(String[] arguments) throws IOException {
    MPI.Init(arguments);
    int rank = MPI.COMM_WORLD.getRank();
    BatchTimer timer =
        new BatchTimer(
            MPI.COMM_WORLD,
            MessageBuffers.allocate(Bench.SIZES.getLast(), arguments[1].equals("direct")));
    try (BufferedReader requests =
            Files.newBufferedReader(Path.of(arguments[0], Integer.toString(rank)));
        PrintStream answers =
            rank == 0 ? new PrintStream(arguments[0] + "/answers", UTF_8) : null) {
      for (String request = requests.readLine(); request != null; request = requests.readLine()) {
        double microseconds = measure(timer, List.of(request.split(" ", -1)));
        if (answers != null) {
          answers.println(microseconds);
        }
      }
    }
    MPI.Finalize();
  }

  /**
   * A request is the statistic, the benchmark, its bytes, the untimed repeats and the timed
   * repeats.
   */
  private static double measure(BatchTimer timer, List<String> request) {
    Benchmark benchmark = Benchmark.valueOf(request.get(1).toUpperCase(Locale.ROOT));
    int bytes = Integer.parseInt(request.get(2));
    int repeats = Integer.parseInt(request.get(4));
    benchmark.run(timer.world(), timer.buffers(), bytes, Integer.parseInt(request.get(3)));
    return request.getFirst().equals("tail")
        ? timer.percentile99(benchmark, bytes, repeats)
        : timer.mean(benchmark, bytes, repeats);
  }
}
