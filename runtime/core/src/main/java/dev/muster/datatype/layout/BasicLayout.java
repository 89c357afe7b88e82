package dev.muster.datatype.layout;

import org.jspecify.annotations.Nullable;

/** The layout of one basic element, such as an int, a complex number or a {@code long double}. */
public final class BasicLayout extends Layout {

  private final int primitiveBytes;

  /**
   * @param type the predefined type whose layout this is, or null for a value in a file of which
   *     only the size is known
   * @param primitive the name of the primitive type, which is all that a signature knows of it
   * @param count how many primitives make one value
   */
  public BasicLayout(
      @Nullable HasLayout type, String primitive, int primitiveBytes, int count, int alignment) {
    long size = (long) primitiveBytes * count;
    Bounds bounds = new Bounds(0, size, 0, size, alignment, false);
    super(size, bounds, true, true, type, TypeSignature.of(primitive, count));
    this.primitiveBytes = primitiveBytes;
  }

  /** The size of each primitive, within which a change of byte order reverses the bytes. */
  public int primitiveBytes() {
    return primitiveBytes;
  }

  @Override
  int blocksOfParts(int limit) {
    return 1;
  }

  @Override
  void locateInParts(long origin, long from, long length, BlockConsumer blocks) {
    blocks.accept(origin + from, length, 0, 1);
  }

  @Override
  TypeSignature signatureOfPrefix(long length) {
    return TypeSignature.EMPTY;
  }
}
