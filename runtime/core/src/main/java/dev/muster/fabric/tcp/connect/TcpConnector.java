package dev.muster.fabric.tcp.connect;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;
import dev.muster.fabric.Negotiator;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.os.Stopwatch;
import dev.muster.settings.Settings;
import io.netty.channel.IoEventLoop;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes and accepts a rank's tcp connections on the background event loop, so that a rank which
 * computes is never unreachable. All its state belongs to that loop's thread.
 */
public final class TcpConnector {
  /** Past this many clients that have not been authenticated, the oldest is dropped. */
  private static final int MAX_UNAUTHENTICATED = 1024;

  final HostPinger pinger = new HostPinger();

  private final IoEventLoop loop;
  private final GlobalRank self;
  private final PeerDirectory directory;
  private final TcpAddress address;
  private final Settings settings;
  private final ConnectResults results;
  private final Reporter reporter;
  private final @Nullable Negotiator negotiator;
  private final StandbyConnections standby;
  private final KeepaliveConnections keepalives = new KeepaliveConnections(this, this::networkLost);
  private final Set<Integer> connected = new HashSet<>();
  private final Map<Integer, OutgoingConnection> outgoing = new HashMap<>();
  private final SequencedSet<EventLoopSocket<SocketChannel>> unauthenticated =
      new LinkedHashSet<>();

  /**
   * Null unless it is a {@link #sibling}. Any other lasts as long as the loop, which closes them.
   */
  private @Nullable List<EventLoopSocket<?>> siblingSockets;

  private boolean unknownClientReported;

  public TcpConnector(
      IoEventLoop loop,
      GlobalRank self,
      PeerDirectory directory,
      TcpAddress address,
      Settings settings,
      ConnectResults results,
      Reporter reporter,
      @Nullable Negotiator negotiator) {
    this.loop = loop;
    this.self = self;
    this.directory = directory;
    this.address = address;
    this.settings = settings;
    this.results = results;
    this.reporter = reporter;
    this.negotiator = negotiator;
    this.standby = new StandbyConnections(results);
  }

  /** Starts to accept connections. Any thread may ask. */
  public void listen(ServerSocketChannel listener) {
    CongestionControl.beforeConnecting(listener);
    loop.execute(
        () -> {
          try {
            EventLoopSocket<ServerSocketChannel> port = addToLoop(listener);
            port.onReady(NioIoOps.ACCEPT, () -> accept(port));
          } catch (IOException e) {
            cannotAccept(e);
          }
        });
  }

  /**
   * Starts connecting to a peer, unless there is a connection already. The thread that drives the
   * fabric calls this.
   */
  public void connect(int peer) {
    OutgoingConnection connection = new OutgoingConnection(this, peer, directory);
    loop.execute(
        () -> {
          if (!connected.contains(peer)) {
            outgoing.put(peer, connection);
            connection.start();
          }
        });
  }

  /**
   * Asks for a connection that is, or will be, among the {@link StandbyConnections}. Any thread may
   * ask.
   */
  public void activateStandby(int peer) {
    if (negotiates()) {
      loop.execute(() -> standby.activate(peer));
    }
  }

  /**
   * Returns a connector on the same loop, for one end of a connection within this process. It
   * negotiates nothing and warns of nothing, but otherwise acts as if the other end were far away.
   */
  public TcpConnector sibling(
      GlobalRank self, PeerDirectory directory, TcpAddress address, ConnectResults results) {
    TcpConnector sibling =
        new TcpConnector(loop, self, directory, address, settings, results, _ -> {}, null);
    sibling.siblingSockets = new ArrayList<>();
    return sibling;
  }

  /** Ends a {@link #sibling}, and closes all its sockets. Any thread may ask. */
  public void closeSibling() {
    loop.execute(
        () -> {
          outgoing.values().forEach(connection -> connection.finish(null));
          unauthenticated.clear();
          requireNonNull(siblingSockets).forEach(EventLoopSocket::close);
        });
  }

  boolean negotiates() {
    return negotiator != null;
  }

  GlobalRank self() {
    return self;
  }

  public TcpAddress address() {
    return address;
  }

  /** Watches the path of a connection that this rank has just made. */
  void watch(Socket made, int peer, String peerName, TcpAddress theirs) {
    InetAddress host = made.getInetAddress();
    boolean isThisHost = host.isLoopbackAddress() || host.equals(made.getLocalAddress());
    if (!directory.isForRemoteJobs() && (!isThisHost || siblingSockets != null)) {
      keepalives.watch(made, peer, peerName, theirs);
    }
  }

  Settings settings() {
    return settings;
  }

  void warn(Diagnosis diagnosis) {
    reporter.warn(diagnosis);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // each action checks whether it is still needed
  void schedule(Duration delay, Runnable action) {
    loop.schedule(action, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  EventLoopSocket<SocketChannel> register(SocketChannel socket) throws IOException {
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    if (directory.isForRemoteJobs()) {
      KeepaliveConnections.enableKeepalive(
          socket,
          settings); // a separate keepalive connection would outlive the jobs' need of each other
    }
    return addToLoop(socket);
  }

  private <S extends SelectableChannel> EventLoopSocket<S> addToLoop(S socket) throws IOException {
    EventLoopSocket<S> added = new EventLoopSocket<>(loop, socket);
    if (siblingSockets != null) {
      siblingSockets.add(added);
    }
    return added;
  }

  /** Advances a handshake as bytes arrive, and passes the connection on if it succeeds. */
  void runHandshake(
      Handshake handshake, EventLoopSocket<SocketChannel> socket, Consumer<IOException> failed) {
    socket.onReady(
        NioIoOps.READ,
        () -> {
          try {
            if (handshake.advance(peer -> connected.contains(directory.peer(peer)))) {
              established(handshake, socket);
            }
          } catch (IOException e) {
            failed.accept(e);
          }
        });
  }

  void unreachable(int peer, Diagnosis diagnosis) {
    outgoing.remove(peer);
    results.put(new ConnectResults.Unreachable(peer, diagnosis));
  }

  private void fail(Diagnosis diagnosis) {
    results.put(new ConnectResults.Failed(diagnosis));
  }

  /** Reported from here too, so that the job ends even while this rank computes. */
  private void networkLost(Diagnosis diagnosis) {
    reporter.report(new RankReport(RankReport.Kind.FAILURE, diagnosis));
    fail(diagnosis);
  }

  private void established(Handshake handshake, EventLoopSocket<SocketChannel> socket) {
    socket.stopWatching();
    unauthenticated.remove(socket);
    if (handshake.isKeepalive()) {
      return; // it stays open, so that the kernel answers its probes
    }
    CongestionControl.afterHandshake(socket.socket);
    int peer = directory.peer(handshake.peer());
    connected.add(peer);
    OutgoingConnection connection = outgoing.remove(peer);
    if (connection != null) {
      connection.finish(socket);
    }
    if (negotiator != null && handshake.negotiates()) {
      negotiator.negotiate(
          peer, new TcpNegotiationChannel(loop, socket, () -> standby.hold(peer, socket)));
    } else {
      results.put(new ConnectResults.Connected(peer, socket));
    }
  }

  private void accept(EventLoopSocket<ServerSocketChannel> port) {
    try {
      for (var client = port.socket.accept(); client != null; client = port.socket.accept()) {
        accepted(register(client));
      }
    } catch (IOException e) {
      port.close();
      if (!loop.isShuttingDown()) {
        cannotAccept(e);
      }
    }
  }

  private void accepted(EventLoopSocket<SocketChannel> socket) {
    if (unauthenticated.size() == MAX_UNAUTHENTICATED) {
      drop(unauthenticated.getFirst());
    }
    unauthenticated.add(socket);
    dropIfLate(socket, new Stopwatch());
    runHandshake(
        Handshake.asServer(socket.socket, self, address, negotiates()),
        socket,
        cause -> {
          // Any other cause is a rank that tried a wrong address, and it reports that if no other
          // works.
          if (cause instanceof ProtocolException) {
            reportUnknownClient(
                (InetSocketAddress) socket.socket.socket().getRemoteSocketAddress());
          }
          drop(socket);
        });
  }

  private void dropIfLate(EventLoopSocket<SocketChannel> socket, Stopwatch waited) {
    if (waited.hasReached(ConnectDeadline.longest(settings))) {
      drop(socket);
    } else if (unauthenticated.contains(socket)) {
      schedule(ConnectDeadline.TICK, () -> dropIfLate(socket, waited));
    }
  }

  private void drop(EventLoopSocket<SocketChannel> socket) {
    if (unauthenticated.remove(socket)) {
      socket.close();
    }
  }

  private void reportUnknownClient(InetSocketAddress client) {
    if (!unknownClientReported) {
      unknownClientReported = true;
      reporter.warn(
          new Diagnosis(
              "Stranger",
              "Closed a connection to port "
                  + address.port()
                  + " from "
                  + TcpAddress.describe(client)
                  + ", which is not a rank of this job. The job goes on.",
              ""));
    }
  }

  private void cannotAccept(IOException cause) {
    fail(
        new Diagnosis(
            "AcceptFailed",
            "The rank cannot accept a tcp connection: " + cause.getMessage() + ".",
            "It needs an open file for each rank that it talks to: see ulimit -n."));
  }
}
