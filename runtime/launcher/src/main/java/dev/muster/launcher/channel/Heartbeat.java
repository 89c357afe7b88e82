package dev.muster.launcher.channel;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.os.Keepalive;
import dev.muster.os.Stopwatch;
import dev.muster.settings.HostTimeout;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioChannelOption;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Keeps a link's lease. It sends heartbeats, and measures how long the other end has been silent.
 * It runs only on the link's thread.
 *
 * <p>mpiexec does not count the time for which it was stopped itself. An agent counts all time,
 * because others rely on its ranks being gone when the lease expires. While the job is suspended
 * neither end sends heartbeats, and only the agent's kernel probes the other host. For mpiexec the
 * suspension begins with the agent's confirmation, because a network outage may delay the request.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Heartbeat extends ChannelInboundHandlerAdapter {
  /** This limit applies until mpiexec's first message gives the job's own. */
  private static final Duration FIRST_LIMIT = Duration.ofMinutes(2);

  private static final int BEATS_MISSED = 3;

  private final Channel channel;
  private final boolean inMpiexec;
  private final Stopwatch running;
  private String id = "";
  private Duration limit = FIRST_LIMIT;
  private boolean suspensionWanted;
  private int confirmationsOwed;
  private boolean suspended;
  private boolean silent;
  private boolean beatIsDue;

  /** When the link itself last carried something. */
  private Duration readAt = Duration.ZERO;

  /** When the lease was last renewed, over the link or another connection. */
  private Duration renewedAt = Duration.ZERO;

  private Duration continuedAt = FIRST_LIMIT.negated();
  private Runnable onSilenceEnded = () -> {};

  Heartbeat(Channel channel, boolean inMpiexec) {
    this.channel = channel;
    this.inMpiexec = inMpiexec;
    running = new Stopwatch(this::nanoTime);
  }

  /** Starts the heartbeats. If the lease expires, {@code expired} gets the cause. */
  void start(ControlReceiver receiver, LeaseRenewal renewal, Consumer<String> expired) {
    onSilenceEnded = receiver::silenceEnded;
    read();
    schedule(receiver, renewal, expired);
  }

  static boolean affectsLease(ControlMessage message) {
    return message instanceof ControlMessage.Lease
        || message instanceof ControlMessage.Suspend
        || message instanceof ControlMessage.Resume;
  }

  /**
   * Notes a message that was received, or one that mpiexec sends and that {@link #affectsLease}.
   */
  void observe(ControlMessage message) {
    switch (message) {
      case ControlMessage.Lease lease -> {
        id = lease.id();
        limit = Duration.ofSeconds(Math.max(1, lease.seconds()));
      }
      case ControlMessage.Suspend _ -> {
        suspensionWanted = true;
        confirmationsOwed += inMpiexec ? 1 : 0;
      }
      case ControlMessage.Suspended _ -> confirmationsOwed = Math.max(0, confirmationsOwed - 1);
      case ControlMessage.Finished _ -> confirmationsOwed = 0;
      case ControlMessage.Resume _ -> suspensionWanted = false;
      default -> {}
    }
    if (suspended != (suspensionWanted && confirmationsOwed == 0)) {
      suspend(!suspended);
    }
  }

  /** Notes a renewal that came over another connection. Returns false if it is for another link. */
  boolean renew(String lease) {
    boolean ours = !id.isEmpty() && id.equals(lease);
    if (ours) {
      renewedAt = now();
    }
    return ours;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    read();
    context.fireChannelRead(bytes);
  }

  private void read() {
    readAt = now();
    renewedAt = readAt;
    if (silent) {
      silent = false;
      onSilenceEnded.run();
    }
  }

  private void suspend(boolean wanted) {
    suspended = wanted;
    running.skip();
    if (!inMpiexec) {
      Keepalive.outlasting(limit)
          .forEach(
              (option, value) -> channel.config().setOption(NioChannelOption.of(option), value));
      channel.config().setOption(ChannelOption.SO_KEEPALIVE, suspended);
    }
  }

  private void schedule(ControlReceiver receiver, LeaseRenewal renewal, Consumer<String> expired) {
    Runnable tick =
        () -> {
          if (channel.isOpen()) {
            if (!suspended) {
              tick(receiver, renewal, expired);
            }
            schedule(receiver, renewal, expired);
          }
        };
    channel.eventLoop().schedule(tick, HostTimeout.heartbeat(limit).toNanos() / 2, NANOSECONDS);
  }

  private void tick(ControlReceiver receiver, LeaseRenewal renewal, Consumer<String> expired) {
    boolean woke = running.stopped().isPositive();
    Duration now = now();
    Duration heartbeat = HostTimeout.heartbeat(limit);
    Duration allowed = inMpiexec ? limit : HostTimeout.ofAgent(limit);
    // Let what arrived while this process was stopped be read first. This delays the expiry only
    // once.
    if (woke && continuedAt.minus(renewedAt).compareTo(allowed) < 0) {
      continuedAt = now;
    }
    beatIsDue = !beatIsDue || woke;
    if (beatIsDue) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER);
    }
    Duration silence = now.minus(renewedAt);
    Duration idle = now.minus(readAt);
    if (idle.compareTo(heartbeat.multipliedBy(BEATS_MISSED)) >= 0 && inMpiexec) {
      silent = true;
      receiver.silent(new HostSilence(silence, isOwnNetworkDown()));
      // TCP has retransmitted within twice the limit, so a link that is idle for longer will not
      // recover.
      if (idle.compareTo(limit.multipliedBy(2)) < 0) {
        renewal.renew(id, limit, () -> renew(id));
      }
    }
    if (silence.compareTo(allowed) >= 0 && now.minus(continuedAt).compareTo(heartbeat) >= 0) {
      expired.accept("nothing came from it for " + allowed.toSeconds() + " s");
    }
  }

  private boolean isOwnNetworkDown() {
    if (!(channel.localAddress() instanceof InetSocketAddress own)
        || own.getAddress().isLoopbackAddress()) {
      return false;
    }
    try {
      NetworkInterface device = NetworkInterface.getByInetAddress(own.getAddress());
      return device == null || !device.isUp();
    } catch (SocketException unknown) {
      return false;
    }
  }

  private Duration now() {
    if (!inMpiexec) {
      return Duration.ofNanos(nanoTime());
    }
    if (suspended) {
      running.skip();
    }
    return running.elapsed();
  }

  private long nanoTime() {
    return channel.eventLoop().ticker().nanoTime();
  }
}
