package dev.muster.fabric.tcp.connect;

import static java.util.Objects.requireNonNull;

import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.TcpAddress;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One end of the handshake on a new connection. The client sends a {@link HandshakeMessage}, and
 * the server answers with one.
 *
 * <p>Both ranks may connect at once, and at several addresses, so the lower rank picks the
 * connection that both will use. It picks the first that it has authenticated, and sends one more
 * byte on it. No read goes past that byte, as frames follow it.
 */
final class Handshake {
  private final ByteChannel socket;
  private final GlobalRank self;
  private final TcpAddress server;
  private final boolean isClient;
  private final ByteBuffer received = ByteBuffer.allocate(HandshakeMessage.BYTES);
  private boolean negotiates;
  private @Nullable GlobalRank peer;

  private Handshake(
      ByteChannel socket,
      GlobalRank self,
      @Nullable GlobalRank peer,
      TcpAddress server,
      boolean negotiates) {
    this.negotiates = negotiates;
    this.socket = socket;
    this.self = self;
    this.peer = peer;
    this.server = server;
    this.isClient = peer != null;
  }

  static Handshake asClient(
      ByteChannel socket, GlobalRank self, GlobalRank peer, TcpAddress theirs, boolean negotiates)
      throws IOException {
    Handshake handshake = new Handshake(socket, self, peer, theirs, negotiates);
    handshake.write(
        new HandshakeMessage(self, peer.rank(), theirs.clientToken(), negotiates).encode());
    return handshake;
  }

  static Handshake asServer(
      ByteChannel socket, GlobalRank self, TcpAddress ours, boolean negotiates) {
    return new Handshake(socket, self, null, ours, negotiates);
  }

  /** The rank at the other end, once {@link #advance} has returned true. */
  GlobalRank peer() {
    return requireNonNull(peer);
  }

  boolean isKeepalive() {
    return peer().rank() == HandshakeMessage.KEEPALIVE;
  }

  /** Whether both ends have a faster fabric to offer, once {@link #advance} has returned true. */
  boolean negotiates() {
    return negotiates;
  }

  /**
   * Goes on with what has arrived, and returns whether this is now the pair's connection.
   *
   * @param isConnected whether there is a connection to a rank already
   * @throws ProtocolException if the other end is no rank at all
   * @throws IOException if this will not be the pair's connection
   */
  boolean advance(Predicate<GlobalRank> isConnected) throws IOException {
    if (received.hasRemaining() && !readMessage()) {
      return false;
    }
    if (isKeepalive()) {
      return true;
    }
    if (isConnected.test(peer())) {
      throw new IOException("another connection came first");
    }
    if (peer().precedes(self)) {
      return read(ByteBuffer.allocate(1)) > 0;
    }
    write(ByteBuffer.allocate(1));
    return true;
  }

  private boolean readMessage() throws IOException {
    read(received);
    if (!HandshakeMessage.mayBegin(received)) {
      throw new ProtocolException("something other than a rank answered");
    }
    if (received.hasRemaining()) {
      return false;
    }
    HandshakeMessage theirs = HandshakeMessage.decode(received);
    UUID token = isClient ? server.serverToken() : server.clientToken();
    int rank = theirs.from().rank();
    boolean expected =
        isClient ? theirs.from().equals(peer) : rank >= 0 || rank == HandshakeMessage.KEEPALIVE;
    if (!expected || theirs.to() != self.rank() || !theirs.token().equals(token)) {
      throw new IOException("another rank or job answered");
    }
    peer = theirs.from();
    negotiates &= theirs.negotiates();
    if (!isClient && !isKeepalive()) {
      write(new HandshakeMessage(self, rank, server.serverToken(), negotiates).encode());
    }
    return true;
  }

  private int read(ByteBuffer bytes) throws IOException {
    int count = socket.read(bytes);
    if (count < 0) {
      throw new EOFException("closed during the handshake");
    }
    return count;
  }

  private void write(ByteBuffer bytes) throws IOException {
    socket.write(bytes);
    if (bytes.hasRemaining()) {
      throw new IOException("the new socket has no room for " + bytes.limit() + " bytes");
    }
  }
}
