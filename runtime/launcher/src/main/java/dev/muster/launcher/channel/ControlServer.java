package dev.muster.launcher.channel;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.channel.ControlChannel.HandshakeFailure;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.JobTls;
import dev.muster.settings.Settings.PortRange;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Listens on an agent's port. A client that does not prove the secret has no effect. It gets one
 * line in the log, unless it sent nothing at all, like a health check.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is to be done about a failed close.
public final class ControlServer implements AutoCloseable {
  /**
   * Past this many unfinished handshakes the oldest is dropped, so that idle connections cannot
   * keep mpiexec out.
   */
  static final int MAX_HANDSHAKES = 64;

  static final int LINES_PER_MINUTE = 30;

  /** Decides whether to serve a client that has proved the secret. */
  public interface ClientAcceptor {
    /** Returns null to refuse the client. It is called on the link's thread, and must not block. */
    @Nullable ControlReceiver accept(String client);
  }

  private final EventLoopGroup loop;
  private final JobTls tls;
  private final Duration handshakeTimeout;
  private final ClientAcceptor acceptor;
  private final Consumer<String> log;
  private final SequencedSet<Channel> handshakes = new LinkedHashSet<>();
  private final ChannelGroup links;
  private int lines;

  public ControlServer(
      JobSecret secret, Duration handshakeTimeout, ClientAcceptor acceptor, Consumer<String> log) {
    tls = new JobTls(secret);
    loop = ControlEventLoop.start();
    links = new DefaultChannelGroup(loop.next());
    this.handshakeTimeout = handshakeTimeout;
    this.acceptor = acceptor;
    this.log = log;
    loop.scheduleAtFixedRate(() -> lines = 0, 60, 60, SECONDS);
  }

  /**
   * Listens on the first free port of a range.
   *
   * @param address null for all of the host's addresses
   * @return the address and the port, as users write them
   */
  public String listen(@Nullable InetAddress address, PortRange ports) {
    ServerBootstrap server =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    startHandshake(channel);
                  }
                });
    for (int port = ports.low(); ; port++) {
      InetSocketAddress wanted = new InetSocketAddress(address, port);
      ChannelFuture bound = server.bind(wanted).awaitUninterruptibly();
      if (bound.isSuccess()) {
        int actual = ((InetSocketAddress) bound.channel().localAddress()).getPort();
        return text(new InetSocketAddress(wanted.getAddress(), actual));
      }
      if (port == ports.high()) {
        String lower = port == ports.low() ? "" : " or any port down to " + ports.low();
        throw new DiagnosedException(
            "ListenFailed",
            "Cannot listen on " + text(wanted) + lower + ": " + bound.cause().getMessage() + ".",
            "");
      }
    }
  }

  /** Closes the port, and every link that came by it. */
  @Override
  public void close() {
    ControlEventLoop.stop(loop);
  }

  private void startHandshake(SocketChannel channel) {
    if (handshakes.size() == MAX_HANDSHAKES) {
      handshakes.removeFirst().close();
    }
    handshakes.add(channel);
    IncomingConnection connection = new IncomingConnection(channel);
    channel.pipeline().addLast(connection);
    ControlChannel.install(
        channel, tls.engine(true), handshakeTimeout, connection, (_, _, _) -> {});
  }

  private final class IncomingConnection extends ChannelInboundHandlerAdapter
      implements ControlChannel.HandshakeListener {
    private final Channel channel;
    private final String client;
    private boolean sentBytes;

    IncomingConnection(SocketChannel channel) {
      this.channel = channel;
      client = text(channel.remoteAddress());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      sentBytes = true;
      context.fireChannelRead(bytes);
    }

    @Override
    public @Nullable ControlReceiver admit() {
      handshakes.remove(channel);
      ControlReceiver receiver = acceptor.accept(client);
      if (receiver == null) {
        refused(HandshakeFailure.OTHER, "this agent takes no more jobs");
      } else {
        links.add(channel);
      }
      return receiver;
    }

    @Override
    public boolean renew(String lease) {
      handshakes.remove(channel);
      return links.stream().anyMatch(link -> link.pipeline().get(Heartbeat.class).renew(lease));
    }

    @Override
    public void refused(HandshakeFailure refusal, String cause) {
      handshakes.remove(channel);
      if (sentBytes && lines < LINES_PER_MINUTE) {
        String last = ++lines == LINES_PER_MINUTE ? " No more are logged this minute." : "";
        log.accept("Refused a connection from " + client + ": " + cause + "." + last);
      }
    }
  }

  private static String text(InetSocketAddress address) {
    return HostEntry.endpoint(NetUtil.toAddressString(address.getAddress()), address.getPort());
  }
}
