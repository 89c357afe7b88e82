package dev.muster.datatype.layout;

/** The layout of a contiguous or vector type: copies of another layout at equal distances. */
public final class VectorLayout extends Layout {
  final long count;
  final long stride;
  final Layout part;

  public VectorLayout(long count, long stride, Layout part) {
    super(
        Math.multiplyExact(count, part.bytes),
        part.bounds.repeated(0, count, stride).padded(),
        part.isContiguous(count, stride),
        part.isAscending(count, stride),
        part.basicType,
        part.signature.times(count));
    this.count = count;
    this.stride = stride;
    this.part = part;
  }

  public Layout part() {
    return part;
  }

  /**
   * Reports all of one element at once and returns true, if that is blocks of one size at equal
   * distances.
   */
  public boolean locateIfStrided(BlockConsumer blocks) {
    boolean isStrided = part.contiguous && !contiguous && part.bytes > 0;
    if (isStrided) {
      blocks.accept(part.bounds.first(), part.bytes, stride, count);
    }
    return isStrided;
  }

  @Override
  int blocksOfParts(int limit) {
    return part.blocksUpTo(limit, count, stride);
  }

  @Override
  void locateInParts(long origin, long from, long length, BlockConsumer blocks) {
    part.locateInCopies(origin, stride, from, length, blocks);
  }

  @Override
  TypeSignature signatureOfPrefix(long length) {
    return part.signatureOfElements(length);
  }
}
