package dev.muster.fabric.shm;

/**
 * The layout of an inbox: a header, an entry for each sender, and then the rings, each laid out by
 * {@link RingLayout}. Words that different ranks write lie 128 bytes apart, as CPUs fetch cache
 * lines in pairs.
 */
final class InboxLayout {
  /** "MUSTSHM", and the version of this layout. */
  static final long MAGIC = 0x4D555354_53484D04L;

  static final long MAGIC_OFFSET = 0;
  static final long TOKEN = 8;

  /** Two ints: the inbox's {@link InboxPlan}. */
  static final long PLAN = 16;

  /** Long: the owner's pid, or 0 if it allows no single copies. */
  static final long PID = 32;

  /**
   * Long: the address of a copy of the token in the owner's private memory, which proves that the
   * pid is the owner's.
   */
  static final long PRIVATE_TOKEN = 40;

  /** Int: how many senders have attached. */
  static final long SENDER_COUNT = 128;

  /** Int: how many senders have asked for a private ring. The first of them got one. */
  static final long PRIVATE_RINGS_WANTED = 132;

  /** Int: 1 once the owner is about to return from Init. */
  static final long READY = 136;

  /** Int: 1 while the owner sleeps, or is about to. */
  static final long SLEEPING = 256;

  /** Int: 1 if some sender's flag says {@link #WANTS_ROOM}. */
  static final long ROOM_WANTED = 384;

  /** For each sender, in order of attaching: its rank, then its flag, both ints. */
  static final long SENDERS = 512;

  static final int SENDER_BYTES = 8;
  static final int MAX_SENDERS = 1984;
  static final int WANTS_ROOM = 1;

  static final long RINGS = SENDERS + (long) MAX_SENDERS * SENDER_BYTES;

  private InboxLayout() {}

  static long sender(int index) {
    return SENDERS + (long) index * SENDER_BYTES;
  }

  static long senderFlag(int index) {
    return sender(index) + Integer.BYTES;
  }
}
