package dev.muster.memory;

/**
 * Presents bytes that lie anywhere in another {@link Memory} as one sequence. A position is an
 * index into that sequence, and an offset is one into a memory.
 */
public interface MemoryView {
  /** The memory in which the bytes lie. */
  Memory memory();

  /** The lowest offset of any of the first {@code bytes} bytes. */
  long lowest(long bytes);

  /** The distance from {@link #lowest} to just past the highest of the same bytes. */
  long span(long bytes);

  /** Copies bytes out of the view. */
  void pack(long position, Memory to, long toOffset, long length);

  /** Copies bytes into the view. */
  void unpack(Memory from, long fromOffset, long position, long length);
}
