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
 * Calls a {@link PortServer}. As in a {@link dev.muster.fabric.tcp.connect.OutgoingConnection},
 * each address gets a head start over the next.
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

  /** Waits until the port's owner accepts the call. */
  public RootConnection connect(Duration patience) throws IOException, InterruptedException {
    PortConnection kept = null;
    try {
      PortConnection line = reach(patience);
      try {
        line.awaitAccept(patience);
      } catch (SocketTimeoutException e) {
        throw new IOException(
            "it is open, but its owner did not accept in " + patience.toSeconds() + " s", e);
      } catch (IOException e) {
        throw new IOException("it was closed before its owner accepted", e);
      }
      kept = line;
      return line;
    } finally {
      closeAllBut(kept);
    }
  }

  private PortConnection reach(Duration patience) throws IOException, InterruptedException {
    List<InetAddress> own = LocalAddresses.select(settings.iface());
    List<InetSocketAddress> targets = port.candidatesFrom(own);
    Stopwatch waited = new Stopwatch();
    ConnectDeadline deadline =
        new ConnectDeadline(settings, targets, own, new HostPinger()::answers, waited);
    List<Thread> callers = new ArrayList<>();
    boolean calling = true;
    while (calling) {
      if (callers.size() < targets.size()) {
        InetSocketAddress target = targets.get(callers.size());
        callers.add(
            Thread.ofPlatform().daemon().name("muster-port-call").start(() -> connectTo(target)));
      } else {
        calling = callers.stream().anyMatch(Thread::isAlive);
      }
      PortConnection line =
          authenticated.poll(calling ? HEAD_START_MILLIS : 0, TimeUnit.MILLISECONDS);
      if (line != null) {
        return line;
      }
      calling = calling && !waited.hasReached(patience) && deadline.check().isEmpty();
    }
    StringJoiner tried = new StringJoiner("; ");
    for (InetSocketAddress target : targets.subList(0, callers.size())) {
      String silence = "no answer in " + waited.elapsed().toSeconds() + " s";
      tried.add(TcpAddress.describe(target) + " (" + failures.getOrDefault(target, silence) + ")");
    }
    throw new IOException("it is closed, or out of reach. Tried " + tried);
  }

  private void connectTo(InetSocketAddress target) {
    try {
      PortConnection line = open();
      while (!connects(line, target)) {
        Thread.sleep(ConnectDeadline.TICK);
        line = open();
      }
      line.authenticateAsClient(port);
      authenticated.add(line);
    } catch (IOException | UnsupportedAddressTypeException | InterruptedException e) {
      failures.put(
          target, Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
    }
  }

  /** False if another try may work. A refusal is final. */
  private boolean connects(PortConnection line, InetSocketAddress target) throws IOException {
    try {
      line.connect(target);
      failures.remove(target);
      return true;
    } catch (ConnectException refused) {
      throw refused;
    } catch (SocketException noRoute) {
      failures.put(target, String.valueOf(noRoute.getMessage()));
    } catch (SocketTimeoutException silent) {
      failures.remove(target);
    }
    line.close();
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
    connections.remove(kept);
    connections.forEach(PortConnection::close);
  }
}
