package dev.muster.datatype.layout;

import org.jspecify.annotations.Nullable;

/**
 * The data of another layout under new bounds. A predefined pair such as {@code MPI_DOUBLE_INT} is
 * also one, so that it counts as one predefined type and not as a struct of two.
 */
public final class ResizedLayout extends Layout {
  final Layout part;

  public ResizedLayout(Layout part, Bounds bounds, @Nullable HasLayout basicType) {
    super(part.bytes, bounds, part.contiguous, part.ascending, basicType, part.signature);
    this.part = part;
  }

  public Layout part() {
    return part;
  }

  @Override
  @Nullable BlockList blockList(boolean ofSeveral) {
    return part.blockList(ofSeveral);
  }

  @Override
  int blocksOfParts(int limit) {
    return part.blocksUpTo(limit);
  }

  @Override
  void locateInParts(long origin, long from, long length, BlockConsumer blocks) {
    part.locateInParts(origin, from, length, blocks);
  }

  @Override
  TypeSignature signatureOfPrefix(long length) {
    return part.signatureOfPrefix(length);
  }
}
