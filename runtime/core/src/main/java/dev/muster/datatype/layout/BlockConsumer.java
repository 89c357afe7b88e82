package dev.muster.datatype.layout;

/** Receives the contiguous blocks of memory that hold a datatype's data, in packed order. */
@FunctionalInterface
public interface BlockConsumer {
  /**
   * Takes {@code count} blocks of {@code bytes} each, {@code stride} apart. Neither number is 0.
   */
  void accept(long offset, long bytes, long stride, long count);

  /**
   * May take {@code length} packed bytes from position {@code from} all at once, of elements that
   * are {@code stride} apart. If it returns false, it is given those blocks one by one.
   */
  default boolean acceptAll(BlockList element, long origin, long stride, long from, long length) {
    return false;
  }
}
