package dev.muster.fabric.shm;

/**
 * A position in both the slots and the pool of a ring, in one long, so that a slot and its bytes
 * are claimed together and consumed in the same order. Each half wraps around.
 */
final class RingPosition {
  /** What a fragment that does not use the pool adds to a position. */
  static final long ONE_SLOT = 1L << 32;

  private static final int CACHE_LINE = 64;

  private RingPosition() {}

  static int slots(long position) {
    return (int) (position >>> 32);
  }

  static int bytes(long position) {
    return (int) position;
  }

  /** The position after one more fragment. A fragment never straddles the end of the pool. */
  static long after(long position, int pooled, int poolBytes) {
    int end = bytes(position);
    if (pooled > 0) {
      end = start(position, pooled, poolBytes) + ((pooled + CACHE_LINE - 1) & -CACHE_LINE);
    }
    return (long) (slots(position) + 1) << 32 | Integer.toUnsignedLong(end);
  }

  /** The offset in the ring of the fragment that follows the position. */
  static long payload(long position, int pooled, int poolBytes) {
    return pooled > 0
        ? RingLayout.POOL + (start(position, pooled, poolBytes) & (poolBytes - 1))
        : RingLayout.slot(position) + RingLayout.INLINE;
  }

  /** Whether all from {@code head} to {@code tail} fits in the ring at once. */
  static boolean fits(long head, long tail, int poolBytes) {
    return within(head, tail, RingLayout.SLOT_COUNT, poolBytes);
  }

  /**
   * Whether the owner has consumed enough to publish its head. What it holds back until then leaves
   * room for a fragment of a quarter of the pool, so no sender waits for an owner that has nothing
   * to read. A longer frame that does not fit at once is sent in such fragments.
   */
  static boolean isWorthPublishing(long published, long head, int poolBytes) {
    return !within(published, head, RingLayout.SLOT_COUNT / 4, poolBytes / 4 - 1);
  }

  private static boolean within(long from, long to, int slots, int bytes) {
    int usedSlots = slots(to) - slots(from);
    int usedBytes = bytes(to) - bytes(from);
    return (usedSlots | usedBytes) >= 0 && usedSlots <= slots && usedBytes <= bytes;
  }

  private static int start(long position, int pooled, int poolBytes) {
    int untilEnd = poolBytes - (bytes(position) & (poolBytes - 1));
    return pooled <= untilEnd ? bytes(position) : bytes(position) + untilEnd;
  }
}
