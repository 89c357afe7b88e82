package dev.muster.fabric.tcp.port;

import dev.muster.fabric.RootConnection;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.connect.ConnectDeadline;
import dev.muster.fabric.tcp.connect.KeepaliveConnections;
import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/**
 * One end of a connection to a {@link PortServer}. The client sends the port's client token, and
 * the server answers with its server token. When the port's owner accepts, the server sends one
 * byte, which the client echoes unless it has given up.
 */
final class PortConnection implements RootConnection {
  /** "MUSTPRT", and the version of the protocol. */
  private static final long MAGIC = 0x4D555354_50525401L;

  /** Room for the largest job's addresses. */
  private static final int MAX_BYTES = 64 << 20;

  private static final int CONNECT_MILLIS = 2_000;
  private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();

  private final SocketChannel socket;
  private final boolean isClient;
  private final Settings settings;

  /** How long a read may take. */
  private Duration readTimeout = FOR_EVER;

  PortConnection(SocketChannel socket, boolean isClient, Settings settings) {
    this.socket = socket;
    this.isClient = isClient;
    this.settings = settings;
  }

  /** Makes one short try to connect. */
  void connect(InetSocketAddress target) throws IOException {
    socket.socket().connect(target, CONNECT_MILLIS);
  }

  /** Authenticates both ends. It has no timeout: closing the connection ends the wait. */
  void authenticateAsClient(TcpAddress port) throws IOException {
    prepare();
    write(greeting(port.clientToken()));
    expect(port.serverToken());
  }

  /** Authenticates both ends. A client without the token is sent nothing. */
  void authenticateAsServer(TcpAddress port) throws IOException {
    prepare();
    readTimeout = ConnectDeadline.longest(settings);
    expect(port.clientToken());
    write(greeting(port.serverToken()));
  }

  void confirmAccept() throws IOException {
    write(new byte[1]);
    read(1);
    readTimeout = FOR_EVER;
  }

  void awaitAccept(Duration timeout) throws IOException {
    readTimeout = timeout;
    write(read(1));
    readTimeout = FOR_EVER;
  }

  /** The ends take turns, as the sockets' buffers may not hold both messages. */
  @Override
  public byte[] exchange(byte[] ours) throws IOException {
    if (isClient) {
      send(ours);
      return receive();
    }
    byte[] theirs = receive();
    send(ours);
    return theirs;
  }

  private void send(byte[] bytes) throws IOException {
    write(
        ByteBuffer.allocate(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes).array());
  }

  private byte[] receive() throws IOException {
    int length = ByteBuffer.wrap(read(Integer.BYTES)).getInt();
    if (length < 0 || length > MAX_BYTES) {
      throw new ProtocolException("the other end announced " + length + " bytes");
    }
    return read(length);
  }

  private void prepare() throws IOException {
    KeepaliveConnections.enableKeepalive(socket, settings);
    socket.socket().setTcpNoDelay(true);
    socket.socket().setSoTimeout((int) ConnectDeadline.TICK.toMillis());
  }

  private void expect(UUID token) throws IOException {
    byte[] expected = greeting(token);
    if (!MessageDigest.isEqual(expected, read(expected.length))) {
      throw new ProtocolException("something other than the port answered");
    }
  }

  private static byte[] greeting(UUID token) {
    return ByteBuffer.allocate(3 * Long.BYTES)
        .putLong(MAGIC)
        .putLong(token.getMostSignificantBits())
        .putLong(token.getLeastSignificantBits())
        .array();
  }

  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    Stopwatch waited = new Stopwatch();
    for (int filled = 0; filled < length; ) {
      try {
        int count = socket.socket().getInputStream().read(bytes, filled, length - filled);
        if (count < 0) {
          throw new EOFException("closed by the other end");
        }
        filled += count;
      } catch (SocketTimeoutException tick) {
        if (waited.hasReached(readTimeout)) {
          throw tick;
        }
      }
    }
    return bytes;
  }

  private void write(byte[] bytes) throws IOException {
    socket.socket().getOutputStream().write(bytes);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
