package dev.muster.fabric.shm;

/**
 * How an inbox is divided into rings. A private ring has one sender, which therefore writes it with
 * no atomic instruction. Ring 0 is shared by all senders that have no private ring. The size of
 * each ring's pool is a power of two.
 */
record InboxPlan(int sharedPoolBytes, int privateRings) {
  private static final int MIN_POOL_BYTES = 16 << 10;
  private static final int MAX_POOL_BYTES = 512 << 10;

  /** Small enough to stay in the cores' own caches. */
  static final int PRIVATE_POOL_BYTES = 256 << 10;

  private static final long PRIVATE_RING_BYTES = RingLayout.POOL + PRIVATE_POOL_BYTES;

  /** This is kept small, as the owner polls every private ring that is in use. */
  private static final int MAX_PRIVATE_RINGS = 12;

  /**
   * Plans the inbox of one of a host's ranks. Together they take at most a quarter of the free
   * space, or up to three quarters if their shared rings need that.
   */
  static InboxPlan of(long freeBytes, int ranks) {
    long quarter = freeBytes / 4 / ranks;
    long overhead = InboxLayout.RINGS + RingLayout.POOL;
    int pool =
        Integer.highestOneBit(Math.clamp(3 * quarter - overhead, MIN_POOL_BYTES, MAX_POOL_BYTES));
    return new InboxPlan(
        pool,
        Math.clamp(
            (quarter - overhead - pool) / PRIVATE_RING_BYTES,
            0,
            Math.min(MAX_PRIVATE_RINGS, ranks - 1)));
  }

  /** Where a ring begins in the inbox. */
  long offset(int ring) {
    return InboxLayout.RINGS
        + (ring == 0 ? 0 : RingLayout.POOL + sharedPoolBytes + (ring - 1) * PRIVATE_RING_BYTES);
  }

  int poolBytes(int ring) {
    return ring == 0 ? sharedPoolBytes : PRIVATE_POOL_BYTES;
  }

  /** The size of the whole inbox. */
  long bytes() {
    return offset(privateRings + 1);
  }
}
