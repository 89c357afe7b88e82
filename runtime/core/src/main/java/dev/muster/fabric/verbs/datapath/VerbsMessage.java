package dev.muster.fabric.verbs.datapath;

/**
 * What one verbs send holds. Its kind and its sender travel as the immediate value.
 *
 * <pre>
 * FIRST   a frame's three words and its length; then, of a short frame, the first bytes
 * MORE    further bytes of a short frame
 * PIECE   the address, key and length of the next bytes of a long frame, for the receiver to read
 * DONE    nothing: the oldest piece has been read
 * </pre>
 */
public final class VerbsMessage {
  static final int FIRST = 0;
  static final int MORE = 1;
  static final int PIECE = 2;
  static final int DONE = 3;

  static final int HEADER_BYTES = 32;
  static final int PIECE_BYTES = 16;

  /** A longer frame is long: it goes by RDMA. */
  static final int MAX_SHORT = 64 << 10;

  /** The most pieces of a frame that may wait to be read. */
  public static final int MAX_PIECES = 4;

  private VerbsMessage() {}

  static int immediate(int kind, int sender) {
    return sender << 2 | kind;
  }

  static int kind(int immediate) {
    return immediate & 3;
  }

  static int sender(int immediate) {
    return immediate >>> 2;
  }
}
