package dev.muster.launcher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.muster.launcher.protocol.Codec;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.Link;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.protocol.Receiver;
import dev.muster.settings.Release;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.concurrent.Future;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One connection between mpiexec and an agent: TLS, then frames behind a 4-byte length. Each end's
 * first frame is the text "PROTOCOL RELEASE", a form that must never change. An empty frame is a
 * {@link Heartbeat}, and any other is a message.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class ControlChannel extends SimpleChannelInboundHandler<ByteBuf> implements Link {
  /**
   * A connection that only renews a lease sends this and the lease's id in place of its version.
   * The agent confirms with an empty frame.
   */
  static final String RENEW_PREFIX = "renew ";

  private static final String TOO_SLOW = "it did not finish the TLS handshake in time";

  /** Hears how the handshake went. Exactly one of its methods is called. */
  interface Greeter {
    /** The other end has the secret and our version. Null turns it away. */
    @Nullable Receiver admit();

    /** The cause is a clause, as in "it does not speak TLS". */
    void refused(Refusal refusal, String cause);

    /** The other end has the secret, and only renews a lease. False if there is no such lease. */
    default boolean renew(String lease) {
      return false;
    }
  }

  /** Why a handshake failed. */
  enum Refusal {
    WRONG_SECRET,
    WRONG_VERSION,
    TOO_SLOW,
    OTHER
  }

  private final Channel channel;
  private final Greeter greeter;
  private final String hello;
  private final Duration timeout;
  private final Heartbeat heartbeat;
  private final Renewer renewer;
  private @Nullable Receiver receiver;
  private @Nullable Future<?> greetingDeadline;
  private boolean secure;
  private boolean ended;

  private ControlChannel(
      Channel channel,
      Greeter greeter,
      String hello,
      Duration timeout,
      Heartbeat heartbeat,
      Renewer renewer) {
    this.heartbeat = heartbeat;
    this.renewer = renewer;
    this.channel = channel;
    this.timeout = timeout;
    this.greeter = greeter;
    this.hello = hello;
  }

  /**
   * Starts the handshake.
   *
   * @param timeout for TLS, and once more for the first frame; only then does the lease hold
   */
  static void install(
      Channel channel, SSLEngine engine, Duration timeout, Greeter greeter, Renewer renewer) {
    install(channel, engine, timeout, greeter, renewer, Codec.VERSION + " " + Release.version());
  }

  static void install(
      Channel channel,
      SSLEngine engine,
      Duration timeout,
      Greeter greeter,
      Renewer renewer,
      String hello) {
    Heartbeat heartbeat = new Heartbeat(channel, engine.getUseClientMode());
    frame(channel, engine, timeout);
    channel
        .pipeline()
        .addAfter(channel.pipeline().context(SslHandler.class).name(), null, heartbeat)
        .addLast(new ControlChannel(channel, greeter, hello, timeout, heartbeat, renewer));
  }

  /** Makes a channel carry frames over TLS. */
  static void frame(Channel channel, SSLEngine engine, Duration timeout) {
    SslHandler tls = new SslHandler(engine);
    tls.setHandshakeTimeoutMillis(timeout.toMillis());
    channel
        .pipeline()
        .addLast(
            tls,
            new FlushConsolidationHandler(256, true),
            new LengthFieldBasedFrameDecoder(Limits.FRAME_BYTES, 0, 4, 0, 4),
            new LengthFieldPrepender(4));
  }

  @Override
  public void send(Message message) {
    if (Heartbeat.follows(message) && channel.isOpen()) {
      channel.eventLoop().execute(() -> heartbeat.follow(message));
    }
    write(Codec.encode(message));
  }

  @Override
  public void close() {
    channel.close();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
    if (ended || !frame.isReadable()) {
      return;
    }
    if (receiver != null) {
      Message message = Codec.decode(ByteBufUtil.getBytes(frame));
      heartbeat.follow(message);
      receiver.received(message);
    } else {
      greeted(frame.toString(0, Math.min(frame.readableBytes(), 80), UTF_8));
    }
  }

  private void greeted(String theirs) {
    cancelGreetingDeadline();
    if (theirs.startsWith(RENEW_PREFIX)) {
      ended = true;
      if (greeter.renew(theirs.substring(RENEW_PREFIX.length()))) {
        write(new byte[0]);
      }
      channel.close();
      return;
    }
    if (!theirs.split(" ", 2)[0].equals(hello.split(" ", 2)[0])) {
      end(Refusal.WRONG_VERSION, "it is " + describe(theirs) + ", and this is " + describe(hello));
      return;
    }
    receiver = greeter.admit();
    if (receiver == null) {
      ended = true;
      channel.close();
    } else {
      heartbeat.start(receiver, renewer, cause -> end(Refusal.OTHER, cause));
      receiver.connected(this);
    }
  }

  private static String describe(String hello) {
    return hello.replaceFirst("(\\S*) (.*)", "Muster $2 (protocol $1)");
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        secure = true;
        write(hello.getBytes(UTF_8));
        greetingDeadline =
            context
                .executor()
                .schedule(() -> end(Refusal.TOO_SLOW, TOO_SLOW), timeout.toMillis(), MILLISECONDS);
      } else {
        exceptionCaught(context, handshake.cause());
      }
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    exceptionCaught(context, new ClosedChannelException());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    end(
        switch (cause) {
          case JobTls.WrongSecret _ -> Refusal.WRONG_SECRET;
          case SslHandshakeTimeoutException _ -> Refusal.TOO_SLOW;
          default -> Refusal.OTHER;
        },
        switch (cause) {
          case JobTls.WrongSecret _ -> "it has another secret";
          case NotSslRecordException _ -> "it does not speak TLS";
          case SslHandshakeTimeoutException _ -> TOO_SLOW;
          case SSLException _ when !secure ->
              "it did not prove that it has the job's secret (" + cause.getMessage() + ")";
          case TooLongFrameException _ ->
              "it sent a frame of more than " + (Limits.FRAME_BYTES >> 20) + " MiB";
          case ClosedChannelException _ -> "it closed the connection";
          default -> "the connection failed (" + cause.getMessage() + ")";
        });
  }

  private void end(Refusal refusal, String cause) {
    if (!ended) {
      ended = true;
      cancelGreetingDeadline();
      if (receiver != null) {
        receiver.lost(cause);
      } else {
        greeter.refused(refusal, cause);
      }
      channel.close();
    }
  }

  private void cancelGreetingDeadline() {
    if (greetingDeadline != null) {
      greetingDeadline.cancel(false);
    }
  }

  private void write(byte[] frame) {
    channel.writeAndFlush(Unpooled.wrappedBuffer(frame));
  }
}
