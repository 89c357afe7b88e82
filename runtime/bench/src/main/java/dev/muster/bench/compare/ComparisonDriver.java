package dev.muster.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.muster.bench.Bench;
import dev.muster.bench.Benchmark;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Has running jobs of several MPIs take turns, a few milliseconds each, so that all meet the same
 * load on the machine: {@code ComparisonDriver RANKS TURNS DIRECTORY...}. Each directory has the
 * pipes of one job. It prints a line for each batch.
 */
public final class ComparisonDriver {
  private static final double BATCH_MICROSECONDS = 4000;

  /**
   * These find how many repeats fill a batch, and let the JVM compile the benchmark's own loops.
   */
  private static final int WARM_UP_TURNS = 4;

  private static final int COLD_ROUND_TRIPS = 500;
  private static final int TAIL_ROUND_TRIPS = 2000;

  private static final Duration SETTLING = Duration.ofMillis(50);

  private record Case(Benchmark benchmark, int bytes) {}

  private record Batch(int repeats, double microsecondsEach) {}

  private static final class RunningJob {
    final String name;
    final List<PrintStream> ranks = new ArrayList<>();
    final BufferedReader answers;
    final Map<Case, Batch> latest = new HashMap<>();

    RunningJob(Path directory, int size) throws IOException {
      name = String.valueOf(directory.getFileName());
      for (int rank = 0; rank < size; rank++) {
        ranks.add(
            new PrintStream(
                Files.newOutputStream(directory.resolve(Integer.toString(rank))), true, UTF_8));
      }
      answers = Files.newBufferedReader(directory.resolve("answers"));
    }

    double ask(String statistic, Case row, int untimed, int timed) throws IOException {
      String request =
          statistic + " " + row.benchmark + " " + row.bytes + " " + untimed + " " + timed + "\n";
      ranks.forEach(rank -> rank.print(request));
      return Double.parseDouble(requireNonNull(answers.readLine(), name + " has ended"));
    }

    /** Times a batch, whose repeats are chosen from the speed of the previous one. */
    double batch(Case row, double targetMicroseconds) throws IOException {
      Batch last = latest.get(row);
      int count =
          last == null
              ? 2
              : (int)
                  Math.clamp(targetMicroseconds / last.microsecondsEach, 1, 16.0 * last.repeats);
      double microseconds = ask("mean", row, 1 + count / 3, count);
      latest.put(row, new Batch(count, microseconds * row.benchmark.operations));
      return microseconds;
    }
  }

  private ComparisonDriver() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int size = Integer.parseInt(arguments[0]);
    List<RunningJob> jobs = new ArrayList<>();
    for (String directory : List.of(arguments).subList(2, arguments.length)) {
      jobs.add(new RunningJob(Path.of(directory), size));
    }
    Case smallest = new Case(Benchmark.PINGPONG, Bench.SIZES.getFirst());
    for (RunningJob job : size == 2 ? jobs : List.<RunningJob>of()) {
      Thread.sleep(SETTLING); // until those before it have stopped polling
      print(job, "cold", smallest, job.ask("mean", smallest, 0, COLD_ROUND_TRIPS));
    }
    for (int pass = 0; pass < 2; pass++) {
      boolean counts = pass == 1;
      for (Case row : cases(size)) {
        for (int turn = 0;
            turn < (counts ? Integer.parseInt(arguments[1]) : WARM_UP_TURNS);
            turn++) {
          Collections.rotate(jobs, 1);
          for (RunningJob job : jobs) {
            double microseconds = job.batch(row, BATCH_MICROSECONDS);
            double tail = row.equals(smallest) ? job.ask("tail", row, 0, TAIL_ROUND_TRIPS) : 0;
            if (counts) {
              print(job, row.benchmark.toString(), row, microseconds);
            }
            if (counts && tail > 0) {
              print(job, "p99", row, tail);
            }
          }
        }
      }
    }
  }

  private static List<Case> cases(int ranks) {
    if (ranks > 2) {
      return List.of(
          new Case(Benchmark.BARRIER, 0),
          new Case(Benchmark.ALLREDUCE, 8),
          new Case(Benchmark.ALLREDUCE, 16 << 10));
    }
    return Benchmark.DEFAULTS.stream()
        .flatMap(benchmark -> Bench.SIZES.stream().map(bytes -> new Case(benchmark, bytes)))
        .toList();
  }

  private static void print(RunningJob job, String name, Case row, double microseconds) {
    System.out.println(job.name + " " + name + " " + row.bytes + " " + microseconds);
  }
}
