package dev.muster.datatype.layout;

/** The contiguous blocks of one element of a datatype, in packed order. */
public final class BlockList {
  /** Where each block's data is in the element. It must not be changed. */
  public final long[] offsets;

  /** Where each block starts in the packed data, and then where the last one ends. */
  public final long[] starts;

  public final Bounds bounds;

  BlockList(long[] offsets, long[] starts, Bounds bounds) {
    this.offsets = offsets;
    this.starts = starts;
    this.bounds = bounds;
  }
}
