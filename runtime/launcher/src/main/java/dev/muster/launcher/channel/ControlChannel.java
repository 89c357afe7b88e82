package dev.muster.launcher.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.launcher.tls.JobTls;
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
 * One connection between mpiexec and an agent. It carries frames over TLS, each behind a 4-byte
 * length. Each end's first frame is the text "PROTOCOL RELEASE", a form that must never change. An
 * empty frame is a {@link Heartbeat}, and any other is a message.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class ControlChannel extends SimpleChannelInboundHandler<ByteBuf> implements ControlLink {
  /**
   * A connection that only renews a lease sends this and the lease's id in place of its version.
   * The agent confirms with an empty frame.
   */
  static final String RENEW_PREFIX = "renew ";

  private static final String TOO_SLOW = "it did not finish the TLS handshake in time";

  /** Is told the result of the handshake. Exactly one of its methods is called. */
  interface HandshakeListener {
    /**
     * Called if the other end has the secret and the same protocol version. Returns null to refuse
     * it.
     */
    @Nullable ControlReceiver admit();

    /** Called if the handshake failed. The cause is a clause, as in "it does not speak TLS". */
    void refused(HandshakeFailure refusal, String cause);

    /**
     * Called if the other end has the secret and only renews a lease. Returns false if there is no
     * such lease.
     */
    default boolean renew(String lease) {
      return false;
    }
  }

  /** Why a handshake failed. */
  enum HandshakeFailure {
    WRONG_SECRET,
    WRONG_VERSION,
    TOO_SLOW,
    OTHER
  }

  private final Channel channel;
  private final HandshakeListener handshakeListener;
  private final String hello;
  private final Duration timeout;
  private final Heartbeat heartbeat;
  private final LeaseRenewal renewal;
  private @Nullable ControlReceiver receiver;
  private @Nullable Future<?> helloDeadline;
  private boolean secure;
  private boolean ended;

  private ControlChannel(
      Channel channel,
      HandshakeListener handshakeListener,
      String hello,
      Duration timeout,
      Heartbeat heartbeat,
      LeaseRenewal renewal) {
    this.heartbeat = heartbeat;
    this.renewal = renewal;
    this.channel = channel;
    this.timeout = timeout;
    this.handshakeListener = handshakeListener;
    this.hello = hello;
  }

  /**
   * Starts the handshake.
   *
   * @param timeout applies to TLS, and once more to the first frame; the lease begins after that
   */
  static void install(
      Channel channel,
      SSLEngine engine,
      Duration timeout,
      HandshakeListener handshakeListener,
      LeaseRenewal renewal) {
    install(
        channel,
        engine,
        timeout,
        handshakeListener,
        renewal,
        MessageCodec.VERSION + " " + Release.version());
  }

  static void install(
      Channel channel,
      SSLEngine engine,
      Duration timeout,
      HandshakeListener handshakeListener,
      LeaseRenewal renewal,
      String hello) {
    Heartbeat heartbeat = new Heartbeat(channel, engine.getUseClientMode());
    addTlsAndFraming(channel, engine, timeout);
    channel
        .pipeline()
        .addAfter(channel.pipeline().context(SslHandler.class).name(), null, heartbeat)
        .addLast(
            new ControlChannel(channel, handshakeListener, hello, timeout, heartbeat, renewal));
  }

  /** Makes a channel carry frames over TLS. */
  static void addTlsAndFraming(Channel channel, SSLEngine engine, Duration timeout) {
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
  public void send(ControlMessage message) {
    if (Heartbeat.affectsLease(message) && channel.isOpen()) {
      channel.eventLoop().execute(() -> heartbeat.observe(message));
    }
    write(MessageCodec.encode(message));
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
      ControlMessage message = MessageCodec.decode(ByteBufUtil.getBytes(frame));
      heartbeat.observe(message);
      receiver.received(message);
    } else {
      helloReceived(frame.toString(0, Math.min(frame.readableBytes(), 80), UTF_8));
    }
  }

  private void helloReceived(String theirs) {
    cancelHelloDeadline();
    if (theirs.startsWith(RENEW_PREFIX)) {
      ended = true;
      if (handshakeListener.renew(theirs.substring(RENEW_PREFIX.length()))) {
        write(new byte[0]);
      }
      channel.close();
      return;
    }
    if (!theirs.split(" ", 2)[0].equals(hello.split(" ", 2)[0])) {
      end(
          HandshakeFailure.WRONG_VERSION,
          "it is " + describe(theirs) + ", and this is " + describe(hello));
      return;
    }
    receiver = handshakeListener.admit();
    if (receiver == null) {
      ended = true;
      channel.close();
    } else {
      heartbeat.start(receiver, renewal, cause -> end(HandshakeFailure.OTHER, cause));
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
        helloDeadline =
            context
                .executor()
                .schedule(
                    () -> end(HandshakeFailure.TOO_SLOW, TOO_SLOW),
                    timeout.toMillis(),
                    MILLISECONDS);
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
          case JobTls.WrongSecretException _ -> HandshakeFailure.WRONG_SECRET;
          case SslHandshakeTimeoutException _ -> HandshakeFailure.TOO_SLOW;
          default -> HandshakeFailure.OTHER;
        },
        switch (cause) {
          case JobTls.WrongSecretException _ -> "it has another secret";
          case NotSslRecordException _ -> "it does not speak TLS";
          case SslHandshakeTimeoutException _ -> TOO_SLOW;
          case SSLException _ when !secure ->
              "it did not prove that it has the job's secret (" + cause.getMessage() + ")";
          case TooLongFrameException _ ->
              "it sent a frame of more than " + (Limits.FRAME_BYTES >> 20) + " MiB";
          case ClosedChannelException _ -> ControlReceiver.CLOSED;
          default -> "the connection failed (" + cause.getMessage() + ")";
        });
  }

  private void end(HandshakeFailure refusal, String cause) {
    if (!ended) {
      ended = true;
      cancelHelloDeadline();
      if (receiver != null) {
        receiver.lost(cause);
      } else {
        handshakeListener.refused(refusal, cause);
      }
      channel.close();
    }
  }

  private void cancelHelloDeadline() {
    if (helloDeadline != null) {
      helloDeadline.cancel(false);
    }
  }

  private void write(byte[] frame) {
    channel.writeAndFlush(Unpooled.wrappedBuffer(frame));
  }
}
