package dev.muster.collective.call;

import static dev.muster.testing.Storage.contents;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.collective.schedule.PersistentCollective;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import dev.muster.request.Requests;
import dev.muster.testing.Storage;
import dev.muster.testing.Vectors;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One choice of type, operation, root, storage and form, which all ranks make alike. Every rank can
 * compute every other's input from the seed, and so the result by definition.
 */
final class CollectiveCase {
  /** Composes maps x -> a * x + b, each held in a long. It is associative, and does not commute. */
  private static final UserOp COMPOSE =
      new UserOp(
          (in, inOut, count, _) -> {
            for (int i = 0; i < count; i++) {
              inOut.putLong(8 * i, compose(in.getLong(8 * i), inOut.getLong(8 * i)));
            }
          },
          false);

  private static final List<CollectiveMode> MODES =
      List.of(CollectiveMode.BLOCKING, CollectiveMode.NONBLOCKING, CollectiveMode.PERSISTENT);

  private final Requests requests;
  private final Collectives collectives;
  private final Exchanges exchanges;
  private final Random random;
  private final int me;
  private final int size;
  private final int count;
  private final int bytes;
  private final int root;
  private final long seed;
  private final Primitive type;
  private final ReduceOp op;
  private final Storage storage;

  CollectiveCase(Rank rank, Communicator comm, Random random, int count) {
    CollectiveMode mode = MODES.get(random.nextInt(MODES.size()));
    boolean ordered = random.nextInt(3) == 0;
    this.requests = rank.requests();
    this.collectives = comm.collectives(mode);
    this.exchanges = comm.exchanges(mode);
    this.random = random;
    this.me = comm.rank();
    this.size = comm.size();
    this.count = count;
    this.root = random.nextInt(size);
    this.seed = random.nextLong();
    this.type = ordered ? Primitive.LONG : pick(List.of(Primitive.values()));
    this.op =
        ordered
            ? COMPOSE
            : pick(
                Arrays.stream(PredefinedOp.values()).filter(each -> each.appliesTo(type)).toList());
    this.storage = pick(List.of(Storage.values()));
    this.bytes = count * type.size();
  }

  private static long compose(long first, long then) {
    int a = (int) (first >> 32) | 1;
    int c = (int) (then >> 32) | 1;
    return ((long) a * c) << 32 | Integer.toUnsignedLong(c * (int) first + (int) then);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private byte[] block(int owner) {
    return block(owner, count);
  }

  private byte[] block(int owner, int elements) {
    return Vectors.random(type, elements, seed + owner);
  }

  private byte[] blocks(IntFunction<byte[]> block) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    IntStream.range(0, size).mapToObj(block).forEach(all::writeBytes);
    return all.toByteArray();
  }

  /** The combination of the first ranks' vectors. */
  private byte[] reduced(int ranks, int elements) {
    List<byte[]> vectors = IntStream.range(0, ranks).mapToObj(r -> block(r, elements)).toList();
    if (op instanceof PredefinedOp operator) {
      return Vectors.reduce(operator, type, vectors);
    }
    ByteBuffer result = ByteBuffer.wrap(vectors.getFirst()).order(ByteOrder.nativeOrder());
    for (byte[] vector : vectors.subList(1, ranks)) {
      ByteBuffer next = ByteBuffer.wrap(vector).order(ByteOrder.nativeOrder());
      for (int at = 0; at < vector.length; at += 8) {
        result.putLong(at, compose(result.getLong(at), next.getLong(at)));
      }
    }
    return result.array();
  }

  private void await(Operation call) {
    requests.await(call instanceof PersistentCollective persistent ? persistent.get() : call);
  }

  private void expect(String call, Operation operation, Memory memory, byte[] expected) {
    await(operation);
    assertArrayEquals(
        expected,
        contents(memory),
        () -> "%s %s of %d %s on %d ranks, root %d".formatted(call, op, count, type, size, root));
  }

  private CollectiveBuffer even(Memory memory) {
    return CollectiveBuffer.even(memory, count, type);
  }

  void checkAll() {
    await(collectives.barrier());
    checkVectors();
    checkScans();
    checkReduceScatters();
    checkGathers();
    checkScatters();
    checkUnevenBlocks();
  }

  void checkVectors() {
    Memory shared =
        me == root
            ? Memory.wrap(
                ByteBuffer.wrap(block(root)).asReadOnlyBuffer().order(ByteOrder.nativeOrder()))
            : storage.empty(bytes);
    expect("bcast", collectives.broadcast(shared, count, type, root), shared, block(root));

    byte[] result = reduced(size, count);
    Memory mine = storage.holding(block(me));
    Memory out = storage.empty(bytes);
    Operation call = collectives.reduce(mine, me == root ? out : null, count, type, op, root);
    expect("reduce", call, out, me == root ? result : new byte[bytes]);
    out = storage.empty(bytes);
    expect("allReduce", collectives.allReduce(mine, out, count, type, op), out, result);
    expect("input", Operation.DONE, mine, block(me));
    call = collectives.reduce(mine, mine, count, type, op, root);
    expect("reduce in place", call, mine, me == root ? result : block(me));
    mine = storage.holding(block(me));
    call = collectives.allReduce(mine, mine, count, type, op);
    expect("allReduce in place", call, mine, result);
  }

  private void checkScans() {
    for (boolean exclusive : new boolean[] {false, true}) {
      Memory mine = storage.holding(block(me));
      Memory out = random.nextBoolean() ? mine : storage.empty(bytes);
      int ranks = exclusive ? me : me + 1;
      byte[] expected = ranks == 0 ? contents(out) : reduced(ranks, count);
      expect("scan", collectives.scan(mine, out, count, type, op, exclusive), out, expected);
    }
  }

  private void checkReduceScatters() {
    int[] counts = random.ints(size, 0, count + 1).toArray();
    boolean even = random.nextBoolean();
    if (even) {
      Arrays.fill(counts, count);
    }
    int total = Arrays.stream(counts).sum();
    int from = Arrays.stream(counts, 0, me).sum() * type.size();
    int length = counts[me] * type.size();
    Memory mine = storage.holding(block(me, total));
    Memory out = random.nextBoolean() ? mine : storage.empty(length);
    expect(
        "reduceScatter",
        even
            ? collectives.reduceScatterBlock(mine, out, count, type, op)
            : collectives.reduceScatter(mine, out, counts, type, op),
        out.slice(0, length),
        Arrays.copyOfRange(reduced(size, total), from, from + length));
  }

  private void checkGathers() {
    byte[] all = blocks(this::block);
    byte[] onlyMine = blocks(owner -> owner == me ? block(me) : new byte[bytes]);
    CollectiveBuffer mine = even(storage.holding(block(me)));
    Memory out = storage.empty(all.length);
    Operation call = exchanges.gather(mine, me == root ? even(out) : null, root, true);
    expect("gather", call, out, me == root ? all : new byte[all.length]);
    out = storage.empty(all.length);
    expect("allGather", exchanges.allGather(mine, even(out)), out, all);
    out = storage.holding(onlyMine);
    call = exchanges.gather(me == root ? null : mine, even(out), root, true);
    expect("gather in place", call, out, me == root ? all : onlyMine);
    out = storage.holding(onlyMine);
    expect("allGather in place", exchanges.allGather(null, even(out)), out, all);
  }

  private void checkScatters() {
    CollectiveBuffer all = me == root ? even(storage.holding(blocks(this::block))) : null;
    Memory out = storage.empty(bytes);
    expect("scatter", exchanges.scatter(all, even(out), root, true), out, block(me));
    out = storage.empty(bytes);
    Operation call = exchanges.scatter(all, me == root ? null : even(out), root, true);
    expect("scatter in place", call, out, me == root ? new byte[bytes] : block(me));

    byte[] column = blocks(from -> block(from * size + me));
    Memory row = storage.holding(blocks(to -> block(me * size + to)));
    out = storage.empty(column.length);
    expect("allToAll", exchanges.allToAll(even(row), even(out)), out, column);
    expect("allToAll in place", exchanges.allToAll(null, even(row)), row, column);
  }

  /** Odd ranks keep their blocks backwards and with gaps; even ones keep them packed. */
  private int[] displacements(int[] counts) {
    return IntStream.range(0, size)
        .map(r -> me % 2 == 0 ? Arrays.stream(counts, 0, r).sum() : (size - 1 - r) * (count + 1))
        .toArray();
  }

  private byte[] laidOut(int[] counts, IntUnaryOperator owner) {
    byte[] all = new byte[size * (count + 1) * type.size()];
    int[] displacements = displacements(counts);
    for (int r = 0; r < size; r++) {
      byte[] block = block(owner.applyAsInt(r), counts[r]);
      System.arraycopy(block, 0, all, displacements[r] * type.size(), block.length);
    }
    return all;
  }

  private CollectiveBuffer varying(Memory memory, int[] counts) {
    return CollectiveBuffer.varying(memory, counts, displacements(counts), type);
  }

  private void checkUnevenBlocks() {
    int[] counts = random.ints(size, 0, count + 1).toArray();
    byte[] all = laidOut(counts, r -> r);
    CollectiveBuffer mine =
        CollectiveBuffer.even(storage.holding(block(me, counts[me])), counts[me], type);
    Memory out = storage.empty(all.length);
    Operation call = exchanges.gather(mine, varying(out, counts), root, false);
    expect("gatherv", call, out, me == root ? all : new byte[all.length]);
    out = storage.empty(all.length);
    expect("allGatherv", exchanges.allGather(mine, varying(out, counts)), out, all);
    Memory own = storage.empty(counts[me] * type.size());
    call =
        exchanges.scatter(
            varying(out, counts), CollectiveBuffer.even(own, counts[me], type), root, false);
    expect("scatterv", call, own, block(me, counts[me]));

    int[] matrix = random.ints((long) size * size, 0, count + 1).toArray();
    int[] sent = Arrays.copyOfRange(matrix, me * size, (me + 1) * size);
    int[] coming = IntStream.range(0, size).map(from -> matrix[from * size + me]).toArray();
    Memory row = storage.holding(laidOut(sent, to -> me * size + to));
    out = storage.empty(all.length);
    call = exchanges.allToAll(varying(row, sent), varying(out, coming));
    expect("allToAllv", call, out, laidOut(coming, from -> from * size + me));
  }
}
