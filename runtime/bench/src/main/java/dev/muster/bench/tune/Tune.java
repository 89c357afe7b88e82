package dev.muster.bench.tune;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningFile;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * An MPI program that times each collective's algorithms at each size, and has rank 0 write the
 * rows where another beats the default: {@code Tune FILE}.
 */
public final class Tune {
  private static final long MAX_BYTES_PER_RANK = 512 << 10;
  private static final long MAX_BYTES = 16 << 20;
  private static final double BATCH_SECONDS = 0.002;
  private static final int TURNS = 5;

  private final Rank rank;
  private final Communicator world;
  private final Memory out;
  private final Memory in;

  private Tune(Rank rank) {
    this.rank = rank;
    this.world = rank.world();
    this.out = Memory.of(Arena.ofAuto().allocate(MAX_BYTES, 64));
    this.in = Memory.of(Arena.ofAuto().allocate(MAX_BYTES, 64));
  }

  public static void main(String[] arguments) {
    Rank rank = Rank.ofProcess(System.getenv(), _ -> {});
    boolean first = rank.world().rank() == 0;
    Path draft = Path.of(arguments[0] + ".new");
    try {
      if (first) {
        Files.writeString(draft, ""); // so that a wrong name fails before the measurement
      }
      Tune tune = new Tune(rank);
      tune.measureAll("warming up");
      List<TuningTable.Row> rows = tune.measureAll("measuring");
      String comment =
          "Measured on "
              + rank.world().size()
              + " ranks. Each row: algorithm, ranks, bytes for each rank.";
      rank.finish();
      if (first) {
        Files.writeString(draft, TuningFile.format(rows, comment));
        Path file =
            Files.move(draft, Path.of(arguments[0]), StandardCopyOption.ATOMIC_MOVE)
                .toAbsolutePath();
        System.out.println(
            "Wrote "
                + rows.size()
                + " rows to "
                + file
                + " on "
                + rank.processorName()
                + ". Name it in MUSTER_TUNING_FILE.");
      }
    } catch (IOException e) {
      System.err.println(
          "muster tune: cannot write "
              + e.getMessage()
              + " on "
              + rank.processorName()
              + ". Name another file with -o.");
      System.exit(2);
    }
  }

  private List<TuningTable.Row> measureAll(String stage) {
    List<TuningTable.Row> rows = new ArrayList<>();
    for (CollectiveKind collective : CollectiveKind.values()) {
      if (world.rank() == 0) {
        System.err.println(
            "muster tune: " + stage + " " + collective.name().toLowerCase(Locale.ROOT));
      }
      FastestAlgorithms fastest = new FastestAlgorithms(world.size());
      long most =
          collective == CollectiveKind.BARRIER
              ? Double.BYTES
              : Math.min(MAX_BYTES_PER_RANK, MAX_BYTES / world.size());
      for (long bytesPerRank = Double.BYTES; bytesPerRank <= most; bytesPerRank *= 4) {
        rank.tune(List.of());
        Algorithm byDefault =
            rank.algorithm(collective, collective == CollectiveKind.BARRIER ? 0 : bytesPerRank);
        fastest.add(bytesPerRank, byDefault, times(collective, bytesPerRank));
      }
      rows.addAll(fastest.rows());
    }
    return rows;
  }

  /** Times every algorithm that works for this many ranks. They take turns. */
  private Map<Algorithm, List<Double>> times(CollectiveKind collective, long bytesPerRank) {
    Map<Algorithm, List<Double>> times = new EnumMap<>(Algorithm.class);
    int repeats = (int) Math.clamp(BATCH_SECONDS / seconds(collective, bytesPerRank, 2), 1, 1000);
    for (int turn = 0; turn < TURNS; turn++) {
      for (Algorithm algorithm : Algorithm.values()) {
        rank.tune(
            List.of(new TuningTable.Row(algorithm, world.size(), world.size(), 0, Long.MAX_VALUE)));
        if (rank.algorithm(collective, bytesPerRank) == algorithm) {
          times
              .computeIfAbsent(algorithm, _ -> new ArrayList<>())
              .add(seconds(collective, bytesPerRank, repeats));
        }
      }
    }
    return times;
  }

  /** The time of one call on the slowest rank. */
  private double seconds(CollectiveKind collective, long bytesPerRank, int repeats) {
    world.collectives().barrier();
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      call(collective, bytesPerRank, i % world.size());
    }
    double[] seconds = {(System.nanoTime() - start) / 1e9 / repeats};
    Memory slowest = Memory.wrap(seconds);
    world.collectives().allReduce(slowest, slowest, 1, Primitive.DOUBLE, PredefinedOp.MAX);
    return seconds[0];
  }

  private Operation call(CollectiveKind collective, long bytesPerRank, int root) {
    long each = bytesPerRank / Double.BYTES;
    long all = each * world.size();
    CollectiveBuffer send = CollectiveBuffer.even(out, each, Primitive.DOUBLE);
    CollectiveBuffer receive = CollectiveBuffer.even(in, each, Primitive.DOUBLE);
    return switch (collective) {
      case BARRIER -> world.collectives().barrier();
      case BROADCAST -> world.collectives().broadcast(in, all, Primitive.DOUBLE, root);
      case REDUCE ->
          world.collectives().reduce(out, in, all, Primitive.DOUBLE, PredefinedOp.SUM, root);
      case ALL_REDUCE ->
          world.collectives().allReduce(out, in, all, Primitive.DOUBLE, PredefinedOp.SUM);
      case REDUCE_SCATTER ->
          world.collectives().reduceScatterBlock(out, in, each, Primitive.DOUBLE, PredefinedOp.SUM);
      case GATHER -> world.exchanges(CollectiveMode.BLOCKING).gather(send, receive, root, true);
      case SCATTER -> world.exchanges(CollectiveMode.BLOCKING).scatter(send, receive, root, true);
      case ALL_GATHER -> world.exchanges(CollectiveMode.BLOCKING).allGather(send, receive);
      case ALL_TO_ALL -> world.exchanges(CollectiveMode.BLOCKING).allToAll(send, receive);
    };
  }
}
