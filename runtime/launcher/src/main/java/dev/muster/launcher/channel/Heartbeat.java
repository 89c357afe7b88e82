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
 * Keeps a link's lease: it sends signs of life, and measures the other end's silence. All of it
 * runs on the link's thread.
 *
 * <p>mpiexec does not hold the time for which it was stopped itself against an agent. An agent
 * counts all time, as others rely on its ranks being gone when the lease is up. While the job is
 * suspended neither end speaks, and only the agent's kernel probes the other host. For mpiexec that
 * begins with the agent's confirmation, as the request may be held up by a cut.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Heartbeat extends ChannelInboundHandlerAdapter {
  /** Until mpiexec, in its first message, names the job's. */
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

  /**
   * When the link itself last carried something, and when the lease was last renewed in any way.
   */
  private Duration readAt = Duration.ZERO;

  private Duration heardAt = Duration.ZERO;
  private Duration continuedAt = FIRST_LIMIT.negated();
  private Runnable onSilenceEnded = () -> {};

  Heartbeat(Channel channel, boolean inMpiexec) {
    this.channel = channel;
    this.inMpiexec = inMpiexec;
    running = new Stopwatch(this::nanoTime);
  }

  /** Takes what to do when the lease is up, given the cause. */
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
   * Takes a message that was received, or one that mpiexec sends and that {@link #affectsLease}.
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

  /** Takes a sign of life that came over another connection. False if it is for another link. */
  boolean renew(String lease) {
    boolean ours = !id.isEmpty() && id.equals(lease);
    if (ours) {
      heardAt = now();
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
    heardAt = readAt;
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
    // What came while this process was stopped is read first. That puts the end off only once.
    if (woke && continuedAt.minus(heardAt).compareTo(allowed) < 0) {
      continuedAt = now;
    }
    beatIsDue = !beatIsDue || woke;
    if (beatIsDue) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER);
    }
    Duration silence = now.minus(heardAt);
    Duration idle = now.minus(readAt);
    if (idle.compareTo(heartbeat.multipliedBy(BEATS_MISSED)) >= 0 && inMpiexec) {
      silent = true;
      receiver.silent(new HostSilence(silence, isOwnNetworkDown()));
      // TCP has tried again by then, so a link that is still idle is broken for good.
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
