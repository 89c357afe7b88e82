package dev.muster.fabric.tcp.port;

import dev.muster.fabric.RootConnection;
import dev.muster.fabric.tcp.address.LocalAddresses;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.connect.ConnectDeadline;
import dev.muster.fabric.tcp.connect.HostPinger;
import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a {@link PortServer}. As between ranks, each address gets a head start over the next.
 */
public final class PortClient {
  private static final long HEAD_START_MILLIS = 250;

  private final TcpAddress port;
  private final Settings settings;
  private final List<PortConnection> connections = new ArrayList<>();
  private final BlockingQueue<PortConnection> authenticated = new LinkedBlockingQueue<>();

  /** The last error of each address. */
  private final Map<InetSocketAddress, String> failures = new ConcurrentHashMap<>();

  private boolean finished;

  public PortClient(TcpAddress port, Settings settings) {
    this.port = port;
    this.settings = settings;
  }

  /** Waits until the port's owner accepts the connection. */
  public RootConnection connect(Duration timeout) throws IOException, InterruptedException {
    PortConnection connection = null;
    try {
      connection = reach(timeout);
    } finally {
      // The owner may accept any connection that stays open, and would wait on it for our answer.
      closeAllBut(connection);
    }
    try {
      connection.awaitAccept(timeout);
      return connection;
    } catch (IOException e) {
      connection.close();
      throw new IOException(
          e instanceof SocketTimeoutException
              ? "it is open, but its owner did not accept in " + timeout.toSeconds() + " s"
              : "it was closed before its owner accepted",
          e);
    }
  }

  private PortConnection reach(Duration timeout) throws IOException, InterruptedException {
    List<InetAddress> own = LocalAddresses.select(settings.iface());
    List<InetSocketAddress> targets = port.candidatesFrom(own);
    Stopwatch waited = new Stopwatch();
    ConnectDeadline deadline =
        new ConnectDeadline(settings, targets, own, new HostPinger()::answers, waited);
    List<Thread> threads = new ArrayList<>();
    boolean trying = true;
    while (trying) {
      if (threads.size() < targets.size()) {
        InetSocketAddress target = targets.get(threads.size());
        threads.add(
            Thread.ofPlatform().daemon().name("muster-port-call").start(() -> connectTo(target)));
      } else {
        trying = threads.stream().anyMatch(Thread::isAlive);
      }
      PortConnection connection =
          authenticated.poll(trying ? HEAD_START_MILLIS : 0, TimeUnit.MILLISECONDS);
      if (connection != null) {
        return connection;
      }
      trying = trying && !waited.hasReached(timeout) && deadline.check().isEmpty();
    }
    StringJoiner tried = new StringJoiner("; ");
    for (InetSocketAddress target : targets.subList(0, threads.size())) {
      String silence = "no answer in " + waited.elapsed().toSeconds() + " s";
      tried.add(TcpAddress.describe(target) + " (" + failures.getOrDefault(target, silence) + ")");
    }
    throw new IOException("it is closed, or out of reach. Tried " + tried);
  }

  private void connectTo(InetSocketAddress target) {
    try {
      PortConnection connection = open();
      while (!connects(connection, target)) {
        Thread.sleep(ConnectDeadline.TICK);
        connection = open();
      }
      connection.authenticateAsClient(port);
      authenticated.add(connection);
    } catch (IOException | UnsupportedAddressTypeException | InterruptedException e) {
      failures.put(
          target, Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
    }
  }

  /**
   * Returns false if it has not connected but another try may. A refusal is final, and is thrown.
   */
  private boolean connects(PortConnection connection, InetSocketAddress target) throws IOException {
    try {
      connection.connect(target);
      failures.remove(target);
      return true;
    } catch (ConnectException refused) {
      throw refused;
    } catch (SocketException noRoute) {
      failures.put(target, String.valueOf(noRoute.getMessage()));
    } catch (SocketTimeoutException silent) {
      failures.remove(target);
    }
    connection.close();
    return false;
  }

  private synchronized PortConnection open() throws IOException {
    if (finished) {
      throw new IOException("the call is over");
    }
    connections.add(new PortConnection(SocketChannel.open(), true, settings));
    return connections.getLast();
  }

  private synchronized void closeAllBut(@Nullable PortConnection kept) {
    finished = true;
    connections.stream().filter(one -> !one.equals(kept)).forEach(PortConnection::close);
  }
}
