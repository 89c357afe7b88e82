package dev.muster.fabric.tcp.port;

import dev.muster.fabric.RootConnection;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.connect.ConnectDeadline;
import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open MPI port, to which the roots of other groups connect. Background threads authenticate
 * each client, so that one that is not a rank delays nobody. Those that pass wait until an {@link
 * #accept} takes them.
 */
public final class PortServer implements AutoCloseable {
  /** Past this many clients that have not been authenticated, the oldest is dropped. */
  private static final int MAX_UNAUTHENTICATED = 256;

  private final ServerSocketChannel listener;
  private final TcpAddress address;
  private final Settings settings;
  private final Deque<PortConnection> unauthenticated = new ArrayDeque<>();
  private final Deque<PortConnection> waiting = new ArrayDeque<>();
  private @Nullable String whyClosed;

  public PortServer(ServerSocketChannel listener, TcpAddress address, Settings settings) {
    this.listener = listener;
    this.address = address;
    this.settings = settings;
    Thread.ofPlatform().daemon().name("muster-port").start(this::listen);
  }

  public TcpAddress address() {
    return address;
  }

  /** Waits for the first client that is still there. */
  public RootConnection accept(Duration timeout) throws IOException, InterruptedException {
    Stopwatch waited = new Stopwatch();
    while (true) {
      PortConnection connection = next(waited, timeout);
      try {
        connection.confirmAccept();
        return connection;
      } catch (IOException clientGaveUp) {
        connection.close();
      }
    }
  }

  private synchronized PortConnection next(Stopwatch waited, Duration timeout)
      throws IOException, InterruptedException {
    while (whyClosed == null && waiting.isEmpty()) {
      if (waited.hasReached(timeout)) {
        throw new IOException("nobody connected in " + timeout.toSeconds() + " s");
      }
      wait(ConnectDeadline.TICK.toMillis());
    }
    if (whyClosed != null) {
      throw new IOException(whyClosed);
    }
    return waiting.removeFirst();
  }

  private void listen() {
    try {
      while (true) {
        PortConnection connection = new PortConnection(listener.accept(), false, settings);
        arrived(connection);
        Thread.ofPlatform()
            .daemon()
            .name("muster-port-caller")
            .start(() -> authenticate(connection));
      }
    } catch (IOException e) {
      close("it can take no more callers: " + e.getMessage());
    }
  }

  private synchronized void arrived(PortConnection connection) {
    unauthenticated.add(connection);
    if (whyClosed != null || unauthenticated.size() > MAX_UNAUTHENTICATED) {
      unauthenticated.removeFirst().close();
    }
  }

  private void authenticate(PortConnection connection) {
    try {
      connection.authenticateAsServer(address);
      finishAuthentication(connection, true);
    } catch (IOException unknownClient) {
      finishAuthentication(connection, false);
    }
  }

  private synchronized void finishAuthentication(PortConnection connection, boolean authenticated) {
    if (unauthenticated.remove(connection) && authenticated) {
      waiting.add(connection);
      notifyAll();
    } else {
      connection.close();
    }
  }

  /** Fails the calls that wait at either end. Groups that are already connected stay so. */
  @Override
  public void close() {
    close("it was closed");
  }

  private synchronized void close(String why) {
    if (whyClosed == null) {
      whyClosed = why;
      for (Deque<PortConnection> connections : List.of(unauthenticated, waiting)) {
        connections.forEach(PortConnection::close);
        connections.clear();
      }
      notifyAll();
      try {
        listener.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
