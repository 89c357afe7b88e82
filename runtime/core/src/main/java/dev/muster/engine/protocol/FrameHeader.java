package dev.muster.engine.protocol;

/**
 * The three words at the head of each of the engine's frames. The high half of word 1 holds the
 * kind, and for a message the sender's rank in the communicator.
 *
 * <pre>
 * kind            word 0             word 1, low half   word 2                payload
 * EAGER           envelope           -                  -                     the message
 * RTS             envelope           the send's id      message length        -
 * CTS             the receive's id   the send's id      its address, or 0     -
 * SOURCE_ADDRESS  the send's id      the receive's id   the send's address    -
 * COPIED          1 if it failed     the other's id     -                     -
 * DATA            -                  the receive's id   -                     the message
 * CREDIT          -                  -                  bytes given back      -
 * CANCEL          -                  the send's id      -                     -
 * CANCELLED       -                  the send's id      -                     -
 * NOTE            -                  -                  -                     the note
 * CLOSE           -                  -                  -                     -
 * CONFIRM         -                  -                  -                     -
 * ABORT           -                  -                  -                     the error
 * FINALIZE_QUERY  -                  -                  -                     -
 * FINALIZED       -                  -                  RTS frames received   -
 * </pre>
 *
 * <p>A message whose sender may fail half way is marked {@link #UNCONFIRMED}. Its next frame is
 * then CONFIRM or ABORT, and the receive is not complete before that.
 */
final class FrameHeader {
  static final int EAGER = 0;

  /** Request to send, which begins a rendezvous. */
  static final int RTS = 1;

  /** Clear to send: a receive has matched the RTS. */
  static final int CTS = 2;

  static final int DATA = 3;
  static final int CREDIT = 4;
  static final int CANCEL = 5;
  static final int CANCELLED = 6;
  static final int NOTE = 7;
  static final int CLOSE = 8;
  static final int SOURCE_ADDRESS = 9;
  static final int COPIED = 10;
  static final int CONFIRM = 11;
  static final int ABORT = 12;
  static final int FINALIZE_QUERY = 13;
  static final int FINALIZED = 14;

  /** A bit of word 1, in EAGER and DATA. */
  static final long UNCONFIRMED = 1L << 59;

  private static final int KIND_SHIFT = 60;
  private static final int SOURCE_MASK = (1 << 27) - 1;

  private FrameHeader() {}

  static long word1(int kind, int source, int id) {
    return (long) kind << KIND_SHIFT | (long) source << 32 | Integer.toUnsignedLong(id);
  }

  static boolean hasPayload(int kind) {
    return kind == EAGER || kind == DATA || kind == NOTE;
  }

  /** Whether the frame is a whole message, with nothing to follow. */
  static boolean isConfirmedEager(long word1) {
    return (word1 & -UNCONFIRMED) == 0;
  }

  static int kind(long word1) {
    return (int) (word1 >>> KIND_SHIFT);
  }

  static int source(long word1) {
    return (int) (word1 >>> 32) & SOURCE_MASK;
  }

  static int id(long word1) {
    return (int) word1;
  }
}
