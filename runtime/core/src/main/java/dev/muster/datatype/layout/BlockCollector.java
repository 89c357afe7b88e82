package dev.muster.datatype.layout;

import java.util.Arrays;

/** Makes a {@link BlockList} of the blocks of one element. */
final class BlockCollector implements BlockConsumer {
  /** With more blocks than this, a call for each element or run of them costs little. */
  static final int MAX_BLOCKS = 64;

  private final long[] offsets = new long[MAX_BLOCKS];
  private final long[] starts = new long[MAX_BLOCKS + 1];
  private int blocks;

  @Override
  public void accept(long offset, long bytes, long stride, long count) {
    for (long i = 0; i < count; i++, blocks++) {
      offsets[blocks] = offset + i * stride;
      starts[blocks + 1] = starts[blocks] + bytes;
    }
  }

  BlockList toList(Bounds bounds) {
    return new BlockList(Arrays.copyOf(offsets, blocks), Arrays.copyOf(starts, blocks + 1), bounds);
  }
}
