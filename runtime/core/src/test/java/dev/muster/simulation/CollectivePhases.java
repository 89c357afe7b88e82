package dev.muster.simulation;

import static dev.muster.datatype.Primitive.LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.collective.call.Collectives;
import dev.muster.collective.call.Exchanges;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One collective, which mostly overlaps others. Every rank can compute every other's input. */
final class CollectivePhases {
  private static final UserOp USER_HALVES =
      new UserOp(
          (in, inOut, count, _) -> {
            for (int at = 0; at < 8 * count; at += 8) {
              inOut.putLong(at, halves(in.getLong(at), inOut.getLong(at)));
            }
          },
          false);

  private final ProgramThread thread;
  private final int count;
  private final int root;
  private final long seed;
  private final boolean ordered;
  private final boolean inPlace;
  private final CollectiveMode mode;

  CollectivePhases(ProgramThread thread) {
    this.thread = thread;
    this.count = thread.agreedLength(9);
    this.root = thread.agreed.nextInt(thread.size);
    this.seed = thread.agreed.nextLong();
    this.ordered = thread.agreed.nextInt(4) == 0;
    this.inPlace = thread.agreed.nextBoolean();
    this.mode =
        thread.agreed.nextInt(3) == 0 ? CollectiveMode.BLOCKING : CollectiveMode.NONBLOCKING;
  }

  /** This operation is associative, and does not commute. */
  private static long halves(long a, long b) {
    return (a & 0xFFFFFFFFL) | (b & (-1L << 32));
  }

  void runOne() {
    Collectives calls = thread.comm.collectives(mode);
    Exchanges exchanges = thread.comm.exchanges(mode);
    ReduceOp op = ordered ? USER_HALVES : PredefinedOp.SUM;
    int me = thread.me;
    int size = thread.size;
    Memory mine = holding(block(me));
    Memory out = inPlace ? mine : holding(new long[count]);
    Memory all = holding(new long[size * count]);
    Memory row = holding(blocks(to -> block(me * size + to)));
    switch (thread.agreedChoice(14)) {
      case 0 -> {
        thread.job.barriers.merge(seed, 1, Integer::sum);
        thread.later(
            calls.barrier(), _ -> assertEquals(size, thread.job.barriers.get(seed), "barrier"));
      }
      case 1 -> expect("bcast", calls.broadcast(mine, count, LONG, root), mine, block(root));
      case 2 -> {
        Operation reduce = calls.reduce(mine, me == root ? out : null, count, LONG, op, root);
        expect("reduce", reduce, me == root ? out : mine, me == root ? all(size) : block(me));
      }
      case 3 -> expect("scan", calls.scan(mine, out, count, LONG, op, false), out, all(me + 1));
      case 4 ->
          expect(
              "reduceScatter",
              calls.reduceScatterBlock(row, mine, count, LONG, op),
              mine,
              reduced(size, from -> block(from * size + me)));
      case 5 ->
          expect("allGather", exchanges.allGather(even(mine), even(all)), all, blocks(this::block));
      case 6 -> {
        Operation allToAll =
            exchanges.allToAll(inPlace ? null : even(row), even(inPlace ? row : all));
        expect("allToAll", allToAll, inPlace ? row : all, blocks(from -> block(from * size + me)));
      }
      case 7 -> {
        Operation gather = exchanges.gather(even(mine), even(all), root, true);
        expect("gather", gather, all, me == root ? blocks(this::block) : new long[size * count]);
      }
      case 8 -> {
        Operation scatter = exchanges.scatter(even(row), even(mine), root, true);
        expect("scatter", scatter, mine, block(root * size + me));
      }
      default -> expect("allReduce", calls.allReduce(mine, out, count, LONG, op), out, all(size));
    }
  }

  private void expect(String call, Operation operation, Memory result, long[] expected) {
    thread.later(operation, _ -> assertArrayEquals(expected, Longs.of(result), call));
  }

  private Memory holding(long[] values) {
    return Longs.in(thread.storage(), values);
  }

  private CollectiveBuffer even(Memory memory) {
    return CollectiveBuffer.even(memory, count, LONG);
  }

  private long[] block(int owner) {
    return new SplittableRandom(seed + owner).longs(count).toArray();
  }

  private long[] blocks(IntFunction<long[]> block) {
    return IntStream.range(0, thread.size).mapToObj(block).flatMapToLong(LongStream::of).toArray();
  }

  /** The combination of the first ranks' blocks. */
  private long[] all(int ranks) {
    return reduced(ranks, this::block);
  }

  private long[] reduced(int ranks, IntFunction<long[]> block) {
    LongBinaryOperator op = ordered ? CollectivePhases::halves : Long::sum;
    long[] result = block.apply(0);
    for (int rank = 1; rank < ranks; rank++) {
      long[] next = block.apply(rank);
      Arrays.setAll(result, i -> op.applyAsLong(result[i], next[i]));
    }
    return result;
  }
}
