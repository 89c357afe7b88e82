package dev.muster.fabric.tcp.connect;

import dev.muster.fabric.tcp.address.GlobalRank;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The first bytes that each end of a connection sends.
 *
 * @param token one of the two tokens of the server's address, which only the server's peers know
 * @param negotiates whether this end has a faster fabric to offer
 */
record HandshakeMessage(GlobalRank from, int to, UUID token, boolean negotiates) {
  /** "MUSTTCP", and the version of the protocol. */
  static final long MAGIC = 0x4D555354_54435004L;

  static final int BYTES = 49;

  /**
   * In place of the client's rank, on one of its {@link KeepaliveConnections}. The server sends
   * nothing back on it.
   */
  static final int KEEPALIVE = -2;

  ByteBuffer encode() {
    return ByteBuffer.allocate(BYTES)
        .putLong(MAGIC)
        .putInt(from.rank())
        .putInt(to)
        .putLong(token.getMostSignificantBits())
        .putLong(token.getLeastSignificantBits())
        .put((byte) (negotiates ? 1 : 0))
        .putLong(from.job().getMostSignificantBits())
        .putLong(from.job().getLeastSignificantBits())
        .flip();
  }

  /** Whether the bytes before the buffer's position could be the start of such a message. */
  static boolean mayBegin(ByteBuffer bytes) {
    for (int i = 0; i < Math.min(Long.BYTES, bytes.position()); i++) {
      if (bytes.get(i) != (byte) (MAGIC >>> (56 - 8 * i))) {
        return false;
      }
    }
    return true;
  }

  static HandshakeMessage decode(ByteBuffer bytes) {
    return new HandshakeMessage(
        new GlobalRank(new UUID(bytes.getLong(33), bytes.getLong(41)), bytes.getInt(8)),
        bytes.getInt(12),
        new UUID(bytes.getLong(16), bytes.getLong(24)),
        bytes.get(32) != 0);
  }
}
