package dev.muster.fabric;

import dev.muster.memory.Memory;

/** A link between ranks of one test, whose single copies stay within the process and may fail. */
public interface InProcessLink extends Link {
  /** Asked once for each half of a message. */
  boolean copyWorks();

  @Override
  default boolean pull(long theirs, long ours, long length) {
    return copy(theirs, ours, 0, length / 2);
  }

  @Override
  default boolean push(long theirs, long ours, long length) {
    return copy(ours, theirs, length / 2, length);
  }

  private boolean copy(long from, long to, long start, long end) {
    boolean works = copyWorks();
    if (works) {
      Memory.copy(Memory.at(from), start, Memory.at(to), start, end - start);
    }
    return works;
  }
}
