package dev.muster.collective;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The address and length of each rank's block in a buffer. The addresses are those of a schedule.
 */
public final class BlockLayout {
  private final long base;
  private final int count;
  private final long each;
  private final long @Nullable [] offsets;
  private final long @Nullable [] lengths;

  private BlockLayout(
      long base, int count, long each, long @Nullable [] offsets, long @Nullable [] lengths) {
    this.base = base;
    this.count = count;
    this.each = each;
    this.offsets = offsets;
    this.lengths = lengths;
  }

  /** Blocks of one size, back to back. */
  public static BlockLayout even(long base, int count, long each) {
    return new BlockLayout(base, count, each, null, null);
  }

  public static BlockLayout at(long base, long[] offsets, long[] lengths) {
    return new BlockLayout(base, lengths.length, 0, offsets, lengths);
  }

  /** Blocks of any sizes, back to back. */
  public static BlockLayout packed(long base, long[] lengths) {
    long[] offsets = new long[lengths.length];
    for (int i = 1; i < lengths.length; i++) {
      offsets[i] = offsets[i - 1] + lengths[i - 1];
    }
    return at(base, offsets, lengths);
  }

  /** One block, which stands for each rank's. */
  public static BlockLayout repeated(long base, int count, long bytes) {
    long[] lengths = new long[count];
    Arrays.fill(lengths, bytes);
    return at(base, new long[count], lengths);
  }

  /** A vector, cut between its elements into blocks that are as even as they can be. */
  public static BlockLayout split(long base, long bytes, long elementBytes, int count) {
    long elements = bytes / elementBytes;
    long[] lengths = new long[count];
    for (int i = 0; i < count; i++) {
      lengths[i] = (elements / count + (i < elements % count ? 1 : 0)) * elementBytes;
    }
    return packed(base, lengths);
  }

  /** The same sizes, back to back at another address. */
  public BlockLayout packedAt(long address) {
    return lengths == null ? even(address, count, each) : packed(address, lengths);
  }

  /** Whether the call gave one size for all blocks, as it then does in every rank. */
  public boolean isEven() {
    return lengths == null;
  }

  public boolean isPacked() {
    for (int i = 1; offsets != null && i < count; i++) {
      if (at(i) != at(i - 1) + bytes(i - 1)) {
        return false;
      }
    }
    return true;
  }

  public long at(int rank) {
    return base + (offsets == null ? rank * each : offsets[rank]);
  }

  public long bytes(int rank) {
    return lengths == null ? each : lengths[rank];
  }

  /** The bytes in a run of one or more blocks, if they are packed. */
  public long span(int first, int blocks) {
    return at(first + blocks - 1) + bytes(first + blocks - 1) - at(first);
  }

  public long total() {
    if (lengths == null) {
      return count * each;
    }
    long total = 0;
    for (long length : lengths) {
      total += length;
    }
    return total;
  }
}
