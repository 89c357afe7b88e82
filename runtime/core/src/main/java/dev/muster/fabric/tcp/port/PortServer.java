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
 * Where the roots of other groups call. Background threads prove each caller, so that a stranger
 * delays nobody, and keep those that pass until an {@code accept} takes them.
 */
public final class PortServer implements AutoCloseable {
  /** Past this many callers that have not proven themselves, the oldest is dropped. */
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

  /** Waits for the first caller that is still there. */
  public RootConnection accept(Duration patience) throws IOException, InterruptedException {
    Stopwatch waited = new Stopwatch();
    while (true) {
      PortConnection line = next(waited, patience);
      try {
        line.confirmAccept();
        return line;
      } catch (IOException callerGaveUp) {
        line.close();
      }
    }
  }

  private synchronized PortConnection next(Stopwatch waited, Duration patience)
      throws IOException, InterruptedException {
    while (whyClosed == null && waiting.isEmpty()) {
      if (waited.hasReached(patience)) {
        throw new IOException("nobody connected in " + patience.toSeconds() + " s");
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
        PortConnection line = new PortConnection(listener.accept(), false, settings);
        arrived(line);
        Thread.ofPlatform().daemon().name("muster-port-caller").start(() -> authenticate(line));
      }
    } catch (IOException e) {
      close("it can take no more callers: " + e.getMessage());
    }
  }

  private synchronized void arrived(PortConnection line) {
    unauthenticated.add(line);
    if (whyClosed != null || unauthenticated.size() > MAX_UNAUTHENTICATED) {
      unauthenticated.removeFirst().close();
    }
  }

  private void authenticate(PortConnection line) {
    try {
      line.authenticateAsServer(address);
      finishAuthentication(line, true);
    } catch (IOException stranger) {
      finishAuthentication(line, false);
    }
  }

  private synchronized void finishAuthentication(PortConnection line, boolean proven) {
    if (unauthenticated.remove(line) && proven) {
      waiting.add(line);
      notifyAll();
    } else {
      line.close();
    }
  }

  /** Fails the calls that wait at either end. Groups that have met stay connected. */
  @Override
  public void close() {
    close("it was closed");
  }

  private synchronized void close(String why) {
    if (whyClosed == null) {
      whyClosed = why;
      for (Deque<PortConnection> lines : List.of(unauthenticated, waiting)) {
        lines.forEach(PortConnection::close);
        lines.clear();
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
