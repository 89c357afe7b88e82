package dev.muster.datatype.layout;

/** Receives the contiguous blocks of memory that hold a datatype's data, in packed order. */
@FunctionalInterface
public interface BlockConsumer {
  /**
   * Takes {@code count} blocks of {@code bytes} each, {@code stride} apart. Neither number is 0.
   */
  void accept(long offset, long bytes, long stride, long count);
}
