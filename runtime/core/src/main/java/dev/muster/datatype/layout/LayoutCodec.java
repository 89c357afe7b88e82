package dev.muster.datatype.layout;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Turns a layout into bytes and back. The nodes of the tree are numbered, and written parts first.
 * A node is written once however often it is used, so the size stays that of the tree in memory.
 */
public final class LayoutCodec {
  private static final int VECTOR = 0;
  private static final int RESIZED = 1;
  private static final int INDEXED = 2;

  private final IdentityHashMap<Layout, Integer> numbers = new IdentityHashMap<>();
  private final LongStream.Builder words = LongStream.builder();

  private LayoutCodec(List<? extends HasLayout> predefined) {
    predefined.forEach(type -> numbers.put(type.layout(), numbers.size()));
  }

  /**
   * Encodes a layout.
   *
   * @param predefined the types that both ends know, whose layouts are only referred to
   */
  public static byte[] encode(Layout layout, List<? extends HasLayout> predefined) {
    LayoutCodec codec = new LayoutCodec(predefined);
    int root = codec.number(layout);
    long[] words = codec.words.build().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + words.length * Long.BYTES);
    bytes.putInt(root).asLongBuffer().put(words);
    return bytes.array();
  }

  /** Decodes all that remains of a buffer, which {@link #encode} made with the same list. */
  public static Layout decode(ByteBuffer in, List<? extends HasLayout> predefined) {
    int root = in.getInt();
    List<Layout> layouts = new ArrayList<>();
    predefined.forEach(type -> layouts.add(type.layout()));
    while (in.hasRemaining()) {
      layouts.add(read(in, layouts));
    }
    return layouts.get(root);
  }

  private int number(Layout layout) {
    Integer known = numbers.get(layout);
    if (known != null) {
      return known;
    }
    switch (layout) {
      case VectorLayout vector -> write(VECTOR, vector.count, vector.stride, number(vector.part));
      case ResizedLayout resized -> {
        write(RESIZED, number(resized.part));
        write(resized.bounds);
      }
      case IndexedLayout indexed -> {
        long[] parts = Arrays.stream(indexed.parts).mapToLong(this::number).toArray();
        write(INDEXED, parts.length);
        write(parts);
        write(indexed.offsets);
        write(indexed.starts);
        write(indexed.bounds);
      }
      case BasicLayout _ -> throw new IllegalStateException("every basic layout is predefined");
    }
    numbers.put(layout, numbers.size());
    return numbers.size() - 1;
  }

  private void write(Bounds b) {
    write(b.lower(), b.upper(), b.first(), b.end(), b.alignment(), b.explicit() ? 1 : 0);
  }

  private void write(long... values) {
    Arrays.stream(values).forEach(words);
  }

  private static Layout read(ByteBuffer in, List<Layout> layouts) {
    long kind = in.getLong();
    if (kind == VECTOR) {
      return new VectorLayout(in.getLong(), in.getLong(), layouts.get((int) in.getLong()));
    }
    if (kind == RESIZED) {
      Layout part = layouts.get((int) in.getLong());
      return new ResizedLayout(part, bounds(in), part.basicType);
    }
    int count = (int) in.getLong();
    Layout[] parts =
        Arrays.stream(longs(in, count)).mapToObj(n -> layouts.get((int) n)).toArray(Layout[]::new);
    return new IndexedLayout(longs(in, count), parts, longs(in, count + 1), bounds(in));
  }

  private static Bounds bounds(ByteBuffer in) {
    long[] b = longs(in, 6);
    return new Bounds(b[0], b[1], b[2], b[3], (int) b[4], b[5] != 0);
  }

  private static long[] longs(ByteBuffer in, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = in.getLong();
    }
    return values;
  }
}
