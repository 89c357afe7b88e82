package dev.muster.fabric.tcp.connect;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.tcp.address.GlobalRank;
import dev.muster.fabric.tcp.address.PeerDirectory;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.os.Stopwatch;
import dev.muster.settings.HostTimeout;
import dev.muster.settings.Setting;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Connects to one peer, by trying its addresses in turn. Each address gets a head start over the
 * next, so the best one wins if it works, and one that drops packets costs little. An address that
 * is out of reach is tried again and again, as the kernel's own retries grow too rare to notice a
 * network that heals.
 */
final class OutgoingConnection {
  private static final Duration HEAD_START = Duration.ofMillis(250);

  /**
   * A connection that the peer closed may have lost to another one, whose handshake gets this long
   * to finish.
   */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** After this many ticks of the deadline, a socket that has not connected is replaced. */
  private static final int TICKS_PER_TRY = 4;

  private final TcpConnector connector;
  private final int peer;
  private final GlobalRank remote;
  private final String peerName;
  private final TcpAddress address;
  private final List<InetSocketAddress> candidates;
  private final List<AddressTry> tries = new ArrayList<>();
  private int failures;
  private boolean warned;
  private boolean finished;

  OutgoingConnection(TcpConnector connector, int peer, PeerDirectory directory) {
    this.connector = connector;
    this.peer = peer;
    this.remote = directory.globalRank(peer);
    this.peerName = directory.describe(peer);
    this.address = directory.address(peer);
    this.candidates = address.candidatesFrom(connector.address());
  }

  void start() {
    ConnectDeadline deadline =
        new ConnectDeadline(
            connector.settings(),
            candidates,
            connector.address().hosts(),
            connector.pinger::answers,
            new Stopwatch());
    connector.schedule(ConnectDeadline.TICK, () -> tick(deadline));
    tryCandidate(0);
  }

  private void tick(ConnectDeadline deadline) {
    if (finished) {
      return;
    }
    Optional<Duration> waited = deadline.check();
    if (waited.isPresent()) {
      giveUp("no answer in " + waited.get().toSeconds() + " s");
      return;
    }
    HostTimeout timeout = connector.settings().hostTimeout();
    if (!warned && timeout.warnsOf(deadline.silence())) {
      warned = true;
      Diagnosis soFar = failure("no answer in " + HostTimeout.WARNING.toSeconds() + " s");
      connector.warn(
          new Diagnosis("PeerSilent", soFar.evidence() + " " + timeout.notice(), soFar.remedy()));
    }
    List.copyOf(tries).forEach(AddressTry::tick);
    connector.schedule(ConnectDeadline.TICK, () -> tick(deadline));
  }

  /** Closes every socket but the one, if any, that became the pair's connection. */
  void finish(@Nullable EventLoopSocket<SocketChannel> winner) {
    finished = true;
    for (AddressTry each : tries) {
      if (winner != null && each.connection == winner) {
        connector.watch(winner.socket.socket(), peer, peerName, address);
      } else if (each.connection != null) {
        each.connection.close();
      }
    }
  }

  private void tryCandidate(int index) {
    if (!finished && index == tries.size() && index < candidates.size()) {
      AddressTry next = new AddressTry(index);
      tries.add(next);
      connector.schedule(HEAD_START, () -> tryCandidate(index + 1));
      next.connect();
    }
  }

  private void giveUp(String silence) {
    if (!finished) {
      finish(null);
      connector.unreachable(peer, failure(silence));
    }
  }

  /**
   * The diagnosis that lists each address with its error.
   *
   * @param silence what to say of an address that has given no error
   */
  private Diagnosis failure(String silence) {
    StringJoiner tried = new StringJoiner("; ");
    for (AddressTry each : tries) {
      String cause = Objects.requireNonNullElse(each.failure, silence);
      tried.add(TcpAddress.describe(candidates.get(each.index)) + " (" + cause + ")");
    }
    return new Diagnosis(
        "PeerUnreachable",
        "No tcp connection could be made to " + peerName + ". Tried " + tried + ".",
        "Let the hosts reach each other's ports, which "
            + Setting.PORT_RANGE.variable()
            + " can fix to a range, or set "
            + Setting.IFACE.variable()
            + " to an interface on which they do.");
  }

  private final class AddressTry {
    private final int index;
    private @Nullable EventLoopSocket<SocketChannel> connection;
    private @Nullable String failure;
    private boolean connecting;
    private int ticks;

    AddressTry(int index) {
      this.index = index;
    }

    void tick() {
      if (connecting && ++ticks % TICKS_PER_TRY == 0) {
        close();
        connect();
      }
    }

    void connect() {
      try {
        EventLoopSocket<SocketChannel> opened = connector.register(SocketChannel.open());
        connection = opened;
        connecting = true;
        CongestionControl.beforeConnecting(opened.socket);
        if (opened.socket.connect(candidates.get(index))) {
          connected(opened);
        } else {
          opened.onReady(NioIoOps.CONNECT, () -> connected(opened));
        }
      } catch (IOException e) {
        failed(e);
      } catch (UnsupportedAddressTypeException e) {
        failed(new ConnectException("this host has no IPv6"));
      }
    }

    private void connected(EventLoopSocket<SocketChannel> opened) {
      try {
        if (opened.socket.finishConnect()) {
          connecting = false;
          failure = null;
          Handshake handshake =
              Handshake.asClient(
                  opened.socket, connector.self(), remote, address, connector.negotiates());
          connector.runHandshake(handshake, opened, this::failed);
        }
      } catch (IOException e) {
        failed(e);
      }
    }

    /** A refusal is final. The lack of a route, the other error of a connect, may pass. */
    private void failed(IOException cause) {
      failure = String.valueOf(cause.getMessage());
      close();
      connecting &= !(cause instanceof ConnectException);
      if (!connecting && ++failures == candidates.size()) {
        connector.schedule(GRACE, () -> giveUp("no answer"));
      }
      tryCandidate(index + 1);
    }

    private void close() {
      if (connection != null) {
        connection.close();
        connection = null;
      }
    }
  }
}
