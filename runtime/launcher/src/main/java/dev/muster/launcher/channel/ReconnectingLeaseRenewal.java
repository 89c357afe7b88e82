package dev.muster.launcher.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.muster.launcher.tls.JobTls;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Duration;

/**
 * Renews a silent link's lease over new connections. TCP doubles the pause between retransmissions,
 * so after a network outage the link itself may stay idle for as long again. The lease would expire
 * in that time.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A renewal that fails is followed by another.
final class ReconnectingLeaseRenewal implements LeaseRenewal {

  private static final int CONNECT_MILLIS = 1_000;

  /** An agent that is slow to answer gets at most one new handshake in this time. */
  private static final long HANDSHAKE_NANOS = 5_000_000_000L;

  private final Bootstrap agent;
  private final JobTls tls;
  private long next = System.nanoTime();

  /** Takes a Netty bootstrap that has the link's thread and the agent's address. */
  ReconnectingLeaseRenewal(Bootstrap agent, JobTls tls) {
    this.agent = agent;
    this.tls = tls;
  }

  @Override
  public void renew(String lease, Duration timeout, Runnable renewed) {
    if (System.nanoTime() - next < 0) {
      return;
    }
    next = System.nanoTime() + MILLISECONDS.toNanos(CONNECT_MILLIS);
    agent
        .clone()
        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
        .handler(
            new ChannelInitializer<Channel>() {
              @Override
              protected void initChannel(Channel channel) {
                ControlChannel.addTlsAndFraming(channel, tls.engine(false), timeout);
                channel.pipeline().addLast(new RenewalHandler(lease, timeout, renewed));
              }
            })
        .connect();
  }

  private final class RenewalHandler extends SimpleChannelInboundHandler<ByteBuf> {
    private final String lease;
    private final Duration timeout;
    private final Runnable renewed;

    RenewalHandler(String lease, Duration timeout, Runnable renewed) {
      this.lease = lease;
      this.timeout = timeout;
      this.renewed = renewed;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      next = System.nanoTime() + HANDSHAKE_NANOS;
      context.writeAndFlush(Unpooled.copiedBuffer(ControlChannel.RENEW_PREFIX + lease, UTF_8));
      context.executor().schedule(() -> context.close(), timeout.toMillis(), MILLISECONDS);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
      if (!frame.isReadable()) {
        next = System.nanoTime() + MILLISECONDS.toNanos(CONNECT_MILLIS);
        renewed.run();
        context.close();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
      context.close();
    }
  }
}
