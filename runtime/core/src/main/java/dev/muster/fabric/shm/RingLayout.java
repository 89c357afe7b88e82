package dev.muster.fabric.shm;

/**
 * The layout of a ring: its two ends, its slots, and a pool for the bytes that do not fit in a
 * slot. A slot holds one fragment of a frame. ring.h in libmpi has the same layout.
 */
final class RingLayout {
  /** Long: the {@link RingPosition} up to which senders have claimed the ring. */
  static final long TAIL = 0;

  /** Long: the {@link RingPosition} up to which the owner has freed the ring. */
  static final long HEAD = 128;

  /** Long: the {@link RingPosition} up to which the owner has read. No sender reads it. */
  static final long CONSUMED = 256;

  /** Long: 1 while the owner of a private ring has read only part of a frame. */
  static final long WITHIN_FRAME = 264;

  static final int SLOT_COUNT = 256;
  private static final long SLOTS = 384;
  private static final int SLOT_BYTES = 128;
  static final long POOL = SLOTS + (long) SLOT_COUNT * SLOT_BYTES;

  /** Long, at the start of a slot and written last: see {@link #stamp}. */
  static final long STAMP = 0;

  static final long WORD0 = 8;
  static final long WORD1 = 16;

  /** A fragment that fits from here on does not use the pool, unless the slot is extended. */
  static final long INLINE = 24;

  static final int INLINE_BYTES = (int) (SLOT_BYTES - INLINE);

  /**
   * This and the payload's length are only in an extended slot. In any other slot the third word is
   * 0, and a first fragment is the whole payload.
   */
  static final long WORD2 = 24;

  static final long PAYLOAD_LENGTH = 32;

  /**
   * Long, in a slot that is not extended and whose fragment is over {@link #CHUNK_BYTES}: how much
   * of that is written. Such a slot may be stamped first, so that the owner can copy out meanwhile.
   */
  static final long WRITTEN = 24;

  /** It is a multiple of the size of every number, so a reduction can take each chunk by itself. */
  static final int CHUNK_BYTES = 16 << 10;

  private static final int EXTENDED = 1 << 19;
  private static final int SENDER_SHIFT = 20;

  private RingLayout() {}

  static long slot(long position) {
    return SLOTS + (long) (RingPosition.slots(position) & (SLOT_COUNT - 1)) * SLOT_BYTES;
  }

  /**
   * The word that tells the owner that the slot at a position is written.
   *
   * @param sender its index among the inbox's senders
   * @param length that of the fragment
   */
  static long stamp(long position, int sender, boolean extended, int length) {
    return (long) (RingPosition.slots(position) + 1) << 32
        | senderBits(sender)
        | (extended ? EXTENDED : 0)
        | length;
  }

  static long senderBits(int sender) {
    return (long) sender << SENDER_SHIFT;
  }

  static boolean follows(long stamp, long position) {
    return (int) (stamp >>> 32) == RingPosition.slots(position) + 1;
  }

  static int sender(long stamp) {
    return (int) stamp >>> SENDER_SHIFT;
  }

  static boolean isExtended(long stamp) {
    return (stamp & EXTENDED) != 0;
  }

  static int length(long stamp) {
    return (int) stamp & (EXTENDED - 1);
  }

  /** How many bytes of the pool a fragment takes. */
  static int pooled(int length, boolean extended) {
    return extended || length > INLINE_BYTES ? length : 0;
  }
}
