package dev.muster.io;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.call.Exchanges;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.packing.BlockCopier;
import dev.muster.diagnosis.CallException;
import dev.muster.io.storage.FileStorage;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A collective read or write of many small blocks. In each round every aggregator reads or writes
 * one window of the file, and the ranks exchange the blocks so that the file sees long stretches.
 * Only bytes that some rank wrote are written. Cost: each byte crosses the network once.
 */
final class TwoPhaseIo {
  private static final int PAGE = 4096;
  private static final int MIN_WINDOW = 64 << 10;
  private static final int MAX_ROUND = 128 << 20;

  /** The most that an aggregator holds for the ranks, each of which may read all of its window. */
  private static final int MAX_HELD = 512 << 20;

  /**
   * Two phases pay off if some rank has more than {@link #FEW_BLOCKS} blocks in this many first
   * bytes.
   */
  private static final int SAMPLE_BYTES = 256 << 10;

  private static final int FEW_BLOCKS = 8;

  /**
   * The ints that describe a run: the arguments of {@link BlockConsumer#accept}, within a window.
   */
  private static final int RUN = 4;

  /** How many ranks read or write the file, and how much each does in a round. */
  record Plan(int aggregators, int windowBytes) {
    /** Plans an access whose first and last bytes are {@code span} apart. */
    static Plan of(long span, int ranks, int aggregators, long hintedBytes) {
      long share = Math.max(span / aggregators + PAGE, MIN_WINDOW);
      long most = Math.min(MAX_ROUND / aggregators, MAX_HELD / ranks);
      long window = Math.min(share, Math.min(hintedBytes, most));
      return new Plan(aggregators, (int) Math.ceilDiv(window, PAGE) * PAGE);
    }
  }

  private final CollectiveSteps steps;
  private final Exchanges exchanges;
  private final FileStorage storage;
  private final CheckedAccess checked;
  private final FileView view;
  private final int size;
  private final int aggregators;
  private final MemorySegment window;
  private long position;
  private long end;
  private @Nullable CallException failure;

  private TwoPhaseIo(
      CollectiveSteps steps,
      FileStorage storage,
      CheckedAccess checked,
      int aggregators,
      MemorySegment window) {
    this.steps = steps;
    this.exchanges = steps.comm().exchanges(CollectiveMode.BLOCKING);
    this.storage = storage;
    this.checked = checked;
    this.view = checked.view();
    this.size = steps.comm().size();
    this.aggregators = aggregators;
    this.window = window;
    this.position = checked.position();
    this.end = checked.end();
  }

  /** Agrees collectively on a plan. Returns null if each rank had better act alone. */
  static @Nullable Plan plan(CollectiveSteps steps, CheckedAccess own, FileHints hints) {
    FileView view = own.view();
    boolean empty = own.bytes() == 0;
    FileHints.Choice choice = hints.twoPhase(own.writes());
    boolean wanted =
        choice == FileHints.Choice.ENABLE
            || view.blocks(own.position(), Math.min(own.bytes(), SAMPLE_BYTES)) > FEW_BLOCKS;
    boolean allowed = choice != FileHints.Choice.DISABLE && (empty || view.ascends());
    long[] all =
        steps.minima(
            wanted ? 0 : 1,
            allowed ? 1 : 0,
            empty ? Long.MAX_VALUE : view.offsetOf(own.position()),
            empty ? 0 : -view.offsetOf(own.end() - 1),
            hints.aggregators(),
            hints.windowBytes());
    if (steps.comm().size() == 1 || all[0] == 1 || all[1] == 0) {
      return null;
    }
    return Plan.of(-all[3] - all[2], steps.comm().size(), (int) all[4], all[5]);
  }

  /**
   * Moves the data collectively, and returns the bytes that this rank moved. A rank whose access to
   * the disk fails plays its part to the end, and then throws.
   */
  static long move(CollectiveSteps steps, FileStorage storage, CheckedAccess checked, Plan plan) {
    try (Arena arena = Arena.ofConfined()) {
      return new TwoPhaseIo(
              steps, storage, checked, plan.aggregators, arena.allocate(plan.windowBytes))
          .move();
    }
  }

  private long move() {
    if (!checked.writes()) {
      deferringFailure(() -> end = view.positionAt(storage.size(), position, end));
    }
    for (long next = next(); next < Long.MAX_VALUE; next = next()) {
      round(next / PAGE * PAGE);
    }
    if (failure != null) {
      throw failure;
    }
    return end - checked.position();
  }

  /** The first offset that any rank has yet to move, so that a wide gap costs no rounds. */
  private long next() {
    return steps.minima(position < end ? view.offsetOf(position) : Long.MAX_VALUE)[0];
  }

  private void round(long base) {
    long from = position;
    int[] bytesOut = new int[size];
    int[] intsOut = new int[size];
    int[] runsOut = divide(base, bytesOut, intsOut);
    Memory slice = checked.data().slice(from - checked.position(), position - from);
    Memory own = isUsableInPlace(slice) ? slice : Memory.wrap(new byte[(int) slice.size()]);
    if (checked.writes() && !isUsableInPlace(slice)) {
      Memory.copy(slice, 0, own, 0, slice.size());
      if (!slice.isAlive()) { // it has nothing to write, and the others go on
        Arrays.fill(bytesOut, 0);
        Arrays.fill(intsOut, 0);
      }
    }

    int[] intsIn = new int[size];
    exchanges.allToAll(
        CollectiveBuffer.even(Memory.wrap(intsOut), 1, Primitive.INT),
        CollectiveBuffer.even(Memory.wrap(intsIn), 1, Primitive.INT));
    int[] runs = new int[IntStream.of(intsIn).sum()];
    exchanges.allToAll(
        CollectiveBuffer.consecutive(Memory.wrap(runsOut), intsOut, Primitive.INT),
        CollectiveBuffer.consecutive(Memory.wrap(runs), intsIn, Primitive.INT));

    int[] bytesIn = new int[size];
    for (int rank = 0, i = 0; rank < size; rank++) {
      for (int last = i + intsIn[rank]; i < last; i += RUN) {
        bytesIn[rank] += runs[i + 1] * runs[i + 3];
      }
    }
    Memory theirs = Memory.wrap(new byte[IntStream.of(bytesIn).sum()]);
    long offset =
        base + Math.ceilDiv((long) steps.comm().rank() * aggregators, size) * window.byteSize();
    if (checked.writes()) {
      exchanges.allToAll(
          CollectiveBuffer.consecutive(own, bytesOut, Primitive.BYTE),
          CollectiveBuffer.consecutive(theirs, bytesIn, Primitive.BYTE));
      replay(runs, new BlockCopier(false, Memory.of(window), theirs, 0));
      deferringFailure(() -> write(offset, covered(runs)));
    } else {
      deferringFailure(() -> read(offset, runs));
      replay(runs, new BlockCopier(true, Memory.of(window), theirs, 0));
      exchanges.allToAll(
          CollectiveBuffer.consecutive(theirs, bytesIn, Primitive.BYTE),
          CollectiveBuffer.consecutive(own, bytesOut, Primitive.BYTE));
      if (!isUsableInPlace(slice)) {
        Memory.copy(own, 0, slice, 0, slice.size());
      }
    }
  }

  /** Whether an exchange takes it as bytes, and no other thread can close its arena meanwhile. */
  private static boolean isUsableInPlace(Memory data) {
    return !data.isSwapped() && (data.staysOpen() || data.isConfined());
  }

  /**
   * Passes over this rank's data in each window, counts its bytes and ints, and returns its runs.
   */
  private int[] divide(long base, int[] bytes, int[] ints) {
    IntStream.Builder runs = IntStream.builder();
    for (int i = 0; i < aggregators; i++) {
      int rank = (int) ((long) i * size / aggregators); // spread out, and so over the hosts
      long start = base + i * window.byteSize();
      long most = Math.min(end, position + window.byteSize());
      long to = view.positionAt(start + window.byteSize(), position, most);
      view.locate(
          start,
          position,
          to - position,
          (offset, length, stride, count) -> {
            runs.add((int) offset)
                .add((int) length)
                .add(count > 1 ? (int) stride : 0)
                .add((int) count);
            ints[rank] += RUN;
          });
      bytes[rank] = (int) (to - position);
      position = to;
    }
    return runs.build().toArray();
  }

  private void read(long offset, int[] runs) {
    long[] range = {window.byteSize(), 0};
    replay(
        runs,
        (start, bytes, stride, count) -> {
          range[0] = Math.min(range[0], start);
          range[1] = Math.max(range[1], start + (count - 1) * stride + bytes);
        });
    if (range[1] > 0) {
      storage.readPadded(offset + range[0], window.asSlice(range[0], range[1] - range[0]));
    }
  }

  private void write(long offset, BitSet covered) {
    for (int start = covered.nextSetBit(0); start >= 0; ) {
      int stop = covered.nextClearBit(start);
      storage.write(offset + start, window.asSlice(start, stop - start));
      start = covered.nextSetBit(stop);
    }
  }

  private static BitSet covered(int[] runs) {
    BitSet covered = new BitSet();
    replay(
        runs,
        (start, bytes, stride, count) -> {
          for (long i = 0; i < count; i++) {
            covered.set((int) (start + i * stride), (int) (start + i * stride + bytes));
          }
        });
    return covered;
  }

  private static void replay(int[] runs, BlockConsumer to) {
    for (int i = 0; i < runs.length; i += RUN) {
      to.accept(runs[i], runs[i + 1], runs[i + 2], runs[i + 3]);
    }
  }

  private void deferringFailure(Runnable access) {
    try {
      if (failure == null) {
        access.run();
      }
    } catch (CallException e) {
      failure = e;
    }
  }
}
