package dev.muster.fabric.shm;

/**
 * A position in both the slots and the pool of a ring, in one long, so that a slot and its bytes
 * are claimed together and consumed in the same order. Each half wraps around.
 */
final class RingPosition {
  private static final int LINE = 64;

  private RingPosition() {}

  static int slots(long mark) {
    return (int) (mark >>> 32);
  }

  static int bytes(long mark) {
    return (int) mark;
  }

  /** The mark after one more fragment. A fragment never straddles the end of the pool. */
  static long after(long mark, int pooled, int poolBytes) {
    int end = bytes(mark);
    if (pooled > 0) {
      end = start(mark, pooled, poolBytes) + ((pooled + LINE - 1) & -LINE);
    }
    return (long) (slots(mark) + 1) << 32 | Integer.toUnsignedLong(end);
  }

  /** The offset in the ring of the fragment that follows the mark. */
  static long payload(long mark, int pooled, int poolBytes) {
    return pooled > 0
        ? RingLayout.POOL + (start(mark, pooled, poolBytes) & (poolBytes - 1))
        : RingLayout.slot(mark) + RingLayout.INLINE;
  }

  /** Whether all from {@code head} to {@code tail} fits in the ring at once. */
  static boolean fits(long head, long tail, int poolBytes) {
    return within(head, tail, RingLayout.SLOT_COUNT, poolBytes);
  }

  /**
   * Whether the owner has consumed enough to give it back. What it keeps till then leaves room for
   * a fragment of a quarter of the pool, so no sender waits on an owner that has nothing to read.
   */
  static boolean isWorthPublishing(long returned, long head, int poolBytes) {
    return !within(returned, head, RingLayout.SLOT_COUNT / 4, poolBytes / 4 - 1);
  }

  private static boolean within(long from, long to, int slots, int bytes) {
    return Integer.compareUnsigned(slots(to) - slots(from), slots) <= 0
        && Integer.compareUnsigned(bytes(to) - bytes(from), bytes) <= 0;
  }

  private static int start(long mark, int pooled, int poolBytes) {
    int untilEnd = poolBytes - (bytes(mark) & (poolBytes - 1));
    return pooled <= untilEnd ? bytes(mark) : bytes(mark) + untilEnd;
  }
}
