package dev.muster.datatype;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The model of a datatype, beside the real one: a list of every primitive and its offset, with the
 * bounds of every resized part as markers.
 */
public record TypeMap(
    Type type, List<Entry> entries, List<long[]> markers, long lower, long upper) {
  public record Entry(Primitive primitive, long offset) {}

  private record Block(long length, long offset, TypeMap of) {}

  public static TypeMap of(Primitive primitive) {
    return new TypeMap(primitive, List.of(new Entry(primitive, 0)), List.of(), 0, primitive.size());
  }

  /** Any type of the given leaves. It may be empty, overlap itself and run backwards. */
  public static TypeMap random(Random random, int depth, List<Primitive> leaves) {
    return randomOf(random, depth, leaves.stream().map(TypeMap::of).toList());
  }

  static TypeMap randomOf(Random random, int depth, List<TypeMap> leaves) {
    if (depth == 0) {
      return leaves.get(random.nextInt(leaves.size()));
    }
    TypeMap old = randomOf(random, depth - 1, leaves);
    int count = random.nextInt(12) == 0 ? 0 : random.nextInt(1, depth == 1 ? 20 : 5);
    long[] lengths = random.longs(count, 0, 4).toArray();
    long[] places = random.longs(count, -6, 30).toArray();
    long length = random.nextInt(1, 4);
    long stride = random.nextInt(-5, 9);
    long[] same = LongStream.range(0, count).map(_ -> length).toArray();
    long[] steps = LongStream.range(0, count).map(i -> i * stride).toArray();
    Type type = old.type;
    return switch (random.nextInt(8)) {
      case 0 -> blocks(TypeConstructors.contiguous(count, type), List.of(new Block(count, 0, old)));
      case 1 ->
          old.blocks(
              TypeConstructors.vector(count, length, stride, type), same, steps, old.extent());
      case 2 ->
          old.blocks(TypeConstructors.hvector(count, length, 5 * stride, type), same, steps, 5);
      case 3 ->
          old.blocks(
              TypeConstructors.indexed(lengths, places, type), lengths, places, old.extent());
      case 4 -> old.blocks(TypeConstructors.hindexed(lengths, places, type), lengths, places, 1);
      case 5 -> old.resized(random.nextInt(-8, 9), random.nextInt(-8, 60));
      case 6 ->
          new TypeMap(TypeConstructors.dup(type), old.entries, old.markers, old.lower, old.upper);
      default -> {
        List<Block> blocks =
            IntStream.range(0, count)
                .mapToObj(
                    i ->
                        new Block(
                            lengths[i],
                            3 * places[i],
                            randomOf(random, random.nextInt(depth), leaves)))
                .toList();
        Type[] types = blocks.stream().map(block -> block.of.type).toArray(Type[]::new);
        long[] offsets = blocks.stream().mapToLong(Block::offset).toArray();
        yield blocks(TypeConstructors.struct(lengths, offsets, types), blocks);
      }
    };
  }

  private TypeMap resized(long lb, long extent) {
    List<long[]> bounds = List.of(new long[] {lb, lb + extent});
    return new TypeMap(
        TypeConstructors.resized(type, lb, extent), entries, bounds, lb, lb + extent);
  }

  private TypeMap blocks(Type built, long[] lengths, long[] places, long scale) {
    return blocks(
        built,
        IntStream.range(0, lengths.length)
            .mapToObj(i -> new Block(lengths[i], places[i] * scale, this))
            .toList());
  }

  private static TypeMap blocks(Type built, List<Block> blocks) {
    List<Entry> entries = new ArrayList<>();
    List<long[]> markers = new ArrayList<>();
    List<long[]> spans = new ArrayList<>();
    for (Block block : blocks) {
      for (long i = 0; i < block.length; i++) {
        long shift = block.offset + i * block.of.extent();
        block.of.entries.forEach(e -> entries.add(new Entry(e.primitive, e.offset + shift)));
        block.of.markers.forEach(m -> markers.add(new long[] {m[0] + shift, m[1] + shift}));
        if (!block.of.entries.isEmpty()) {
          spans.add(new long[] {block.of.lower + shift, block.of.upper + shift});
        }
      }
    }
    List<long[]> deciding = markers.isEmpty() ? spans : markers;
    long lower = deciding.stream().mapToLong(span -> span[0]).min().orElse(0);
    long upper = deciding.stream().mapToLong(span -> span[1]).max().orElse(0);
    int alignment = entries.stream().mapToInt(e -> e.primitive.size()).max().orElse(1);
    while (markers.isEmpty() && (upper - lower) % alignment != 0) {
      upper++;
    }
    return new TypeMap(built, entries, markers, lower, upper);
  }

  public long extent() {
    return upper - lower;
  }

  /** The offset of each packed byte of {@code count} elements. */
  public long[] offsets(int count) {
    LongStream.Builder offsets = LongStream.builder();
    for (int i = 0; i < count; i++) {
      for (Entry entry : entries) {
        for (int b = 0; b < entry.primitive.size(); b++) {
          offsets.add(i * extent() + entry.offset + b);
        }
      }
    }
    return offsets.build().toArray();
  }
}
