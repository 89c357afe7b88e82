package dev.muster.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.Comm;
import mpi.MPI;

/**
 * An MPI program that times each {@link Benchmark} at each size. A row is the median of several
 * batches, and the whole table is run untimed first, to warm up the JIT compiler.
 */
public final class Bench {
  public static final List<Integer> SIZES =
      List.of(8, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20);

  private static final int WARM_UP_PASSES = 2;
  private static final int USAGE_ERROR = 2;

  private final Comm world;
  private final BenchOptions options;
  private final BatchTimer timer;
  private final int batches;
  private final double batchMicroseconds;

  private Bench(Comm world, BenchOptions options) {
    this.world = world;
    this.options = options;
    this.timer = new BatchTimer(world, MessageBuffers.allocate(SIZES.getLast(), options.direct()));
    this.batches = options.quick() ? 3 : 7;
    this.batchMicroseconds = options.quick() ? 1000 : 8000;
  }

  public static void main(String[] arguments) throws IOException {
    MPI.Init(arguments);
    Comm world = MPI.COMM_WORLD;
    BenchOptions options;
    try {
      options = BenchOptions.parse(List.of(arguments));
      if (world.getSize() < 2) {
        throw new IllegalArgumentException("it needs 2 ranks or more.");
      }
    } catch (IllegalArgumentException e) {
      boolean first = world.getRank() == 0;
      MPI.Finalize();
      if (first) {
        System.err.println("muster bench: " + e.getMessage());
        System.exit(USAGE_ERROR);
      }
      return;
    }
    boolean first = world.getRank() == 0;
    List<Measurement> rows = new Bench(world, options).run(first);
    int ranks = world.getSize();
    String host = MPI.getProcessorName();
    MPI.Finalize();
    if (!first) {
      return;
    }
    String json = BenchJson.of(ranks, options.buffers(), rows);
    if (options.json()) {
      System.out.println(json);
    }
    if (options.save().isPresent()) {
      save(options.save().get(), json, rows, options.buffers(), host);
    }
  }

  /** Runs all benchmarks. Rows are printed as they are measured, and progress goes to stderr. */
  private List<Measurement> run(boolean prints) {
    boolean printsTables = prints && !options.json();
    if (printsTables) {
      System.out.println("# " + world.getSize() + " ranks, " + options.buffers() + " buffers");
    }
    List<Measurement> rows = new ArrayList<>();
    for (int pass = 0; pass <= WARM_UP_PASSES; pass++) {
      boolean counts = pass == WARM_UP_PASSES;
      for (Benchmark benchmark : options.benchmarks()) {
        if (counts && printsTables) {
          System.out.println(Measurement.heading(benchmark, world.getSize()));
        } else if (prints) {
          System.err.println(
              "muster bench: "
                  + benchmark
                  + (counts ? "" : ", warming up " + (pass + 1) + " of " + WARM_UP_PASSES));
        }
        for (int bytes : benchmark == Benchmark.BARRIER ? List.of(0) : SIZES) {
          Measurement row = measure(benchmark, bytes);
          if (counts) {
            rows.add(row);
          }
          if (counts && printsTables) {
            System.out.println(row.text());
          }
        }
      }
    }
    return rows;
  }

  private Measurement measure(Benchmark benchmark, int bytes) {
    int repeats = 1;
    // One long batch may be an interruption; two in a row mean that there are enough repeats.
    for (int longEnough = 0; longEnough < 2; ) {
      if (timer.mean(benchmark, bytes, repeats) * repeats * benchmark.operations
          >= batchMicroseconds) {
        longEnough++;
      } else {
        longEnough = 0;
        repeats *= 2;
      }
    }
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < batches; i++) {
      times.add(timer.mean(benchmark, bytes, repeats));
    }
    return new Measurement(
        benchmark,
        bytes,
        repeats,
        Medians.of(times),
        timer.percentile99(benchmark, bytes, repeats));
  }

  @SuppressWarnings("SystemExitOutsideMain")
  private static void save(
      String name, String json, List<Measurement> rows, String buffers, String host) {
    Plot plot = new Plot();
    rows.forEach(
        row ->
            plot.add(
                row.benchmark().toString(), buffers + " buffers", row.bytes(), row.microseconds()));
    try {
      Files.writeString(Path.of(name + ".json"), json + "\n");
      Files.writeString(Path.of(name + ".svg"), plot.svg());
      System.err.println("muster bench: wrote " + name + ".json and " + name + ".svg on " + host);
    } catch (IOException e) {
      System.err.println(
          "muster bench: cannot write "
              + e.getMessage()
              + " on "
              + host
              + ". Give --save a name in a directory that is there.");
      System.exit(1);
    }
  }
}
