package dev.muster.rma;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A command that an origin sends to a target. Short data follows it in the same message.
 *
 * @param type a predefined type's code, or {@link #LAST_DERIVED}
 * @param displacement in bytes
 * @param bytes how much moves, which may be less than {@code count} elements hold
 */
record RmaCommand(
    Kind kind, PredefinedOp operator, byte type, long displacement, long count, long bytes) {
  /** The type that the last {@link Kind#DEFINE} gave. */
  static final byte LAST_DERIVED = -1;

  static final int HEADER = 27;
  static final int MAX_INLINE = 1024;

  /** An accumulate moves in pieces of this size: a multiple of every predefined type's size. */
  static final int PIECE = 192 << 10;

  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final List<PredefinedOp> OPERATORS = List.of(PredefinedOp.values());

  enum Kind {
    DEFINE,
    PUT,
    GET,
    ACCUMULATE,
    GET_ACCUMULATE,
    COMPARE_AND_SWAP,
    /** These three hold up the origin's later commands until the target admits it. */
    LOCK_SHARED,
    LOCK_EXCLUSIVE,
    START,
    /**
     * The target acknowledges these three, which tells the origin that all earlier commands are
     * done.
     */
    FLUSH,
    UNLOCK,
    COMPLETE,
    /** The origin has called Finalize with its lock held. */
    FINALIZED
  }

  static RmaCommand of(Kind kind, long bytes) {
    return new RmaCommand(kind, PredefinedOp.NO_OP, LAST_DERIVED, 0, 0, bytes);
  }

  boolean isInline() {
    return bytes <= MAX_INLINE;
  }

  /** Encodes the command, and leaves {@code room} bytes for data at {@link #HEADER}. */
  @SuppressWarnings("EnumOrdinal") // all ranks run one version
  Memory encode(long room) {
    ByteBuffer message = ByteBuffer.allocate(HEADER + (int) room);
    message.put((byte) kind.ordinal()).put((byte) operator.ordinal()).put(type);
    return Memory.wrap(message.putLong(displacement).putLong(count).putLong(bytes).array());
  }

  static RmaCommand decode(byte[] message) {
    ByteBuffer in = ByteBuffer.wrap(message);
    Kind kind = KINDS.get(in.get());
    PredefinedOp operator = OPERATORS.get(in.get());
    return new RmaCommand(kind, operator, in.get(), in.getLong(), in.getLong(), in.getLong());
  }
}
