package dev.muster.simulation;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.RankReport;
import dev.muster.engine.Engine;
import dev.muster.engine.progress.IdleStrategy;
import dev.muster.testing.SimulatedRank;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Real engines and communicators, on a fabric and a scheduler that follow a seed. */
final class SimulatedJob {
  final int size;
  final SeededScheduler scheduler;

  /** How many ranks have entered each barrier, by a number that the program gives it. */
  final Map<Long, Integer> barriers = new HashMap<>();

  private final SplittableRandom random;
  private final TestJob launcher;
  private int maxEagerLimit = 2048;

  SimulatedJob(int size, SplittableRandom random) {
    this.size = size;
    this.random = random;
    this.scheduler = new SeededScheduler(random.split());
    this.launcher = new TestJob(size, TestJob.Layout.TCP);
  }

  SimulatedJob eagerUpTo(int bytes) {
    maxEagerLimit = bytes;
    return this;
  }

  List<RankReport> reports() {
    return launcher.reports;
  }

  /** Runs a program and then Finalize on every rank, and throws the first failure. */
  void run(Consumer<SimulatedRank> program) {
    SimulatedFabric.Parameters parameters = SimulatedFabric.Parameters.of(random, maxEagerLimit);
    int[] hosts = random.ints(size, 0, random.nextInt(1, 4)).toArray();
    TuningTable table =
        TuningTable.DEFAULT.withFirst(
            Arrays.stream(Algorithm.values())
                .filter(_ -> random.nextInt(3) == 0)
                .map(algorithm -> new TuningTable.Row(algorithm, 1, 0, Long.MAX_VALUE))
                .toList());
    List<SimulatedFabric> fabrics = new ArrayList<>();
    for (int rank = 0; rank < size; rank++) {
      fabrics.add(new SimulatedFabric(rank, fabrics, parameters, scheduler, random.split()));
    }
    IntConsumer main =
        number -> {
          SimulatedFabric fabric = fabrics.get(number);
          Engine engine =
              new Engine(
                  number,
                  fabric,
                  parameters.credit(),
                  idleStrategy(),
                  this::report,
                  CallSiteLocator.BY_STACK,
                  scheduler);
          SimulatedRank rank =
              new SimulatedRank(launcher.launch(number), engine, fabric, hosts, table);
          program.accept(rank);
          rank.finish();
        };
    scheduler.run(() -> inParallel("rank", size, main));
  }

  private void report(RankReport report) {
    if (!scheduler.hasEnded()) {
      launcher.reports.add(report);
    }
  }

  private IdleStrategy idleStrategy() {
    return new IdleStrategy(random.nextInt(4) == 0 ? 20_000 : 0, random.nextInt(50_000));
  }

  /** Runs some threads, and waits for all. */
  void inParallel(String name, int threads, IntConsumer work) {
    List<BooleanSupplier> ended =
        IntStream.range(0, threads)
            .mapToObj(number -> scheduler.fork(name + " " + number, () -> work.accept(number)))
            .toList();
    ended.forEach(one -> scheduler.await(one, SeededScheduler.NEVER));
  }
}
