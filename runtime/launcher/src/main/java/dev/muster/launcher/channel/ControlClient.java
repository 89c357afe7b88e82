package dev.muster.launcher.channel;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.channel.ControlChannel.HandshakeFailure;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.JobTls;
import dev.muster.settings.Setting;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** mpiexec's end of its connections to agents. */
public final class ControlClient implements AutoCloseable {
  private static final String IF_SLOW_REMEDY =
      "If either end is short of CPU, give it more, or raise "
          + Setting.CONNECT_TIMEOUT.variable()
          + ".";

  private final EventLoopGroup loop;
  private final JobTls tls;
  private final Duration handshakeTimeout;

  public ControlClient(JobSecret secret, Duration handshakeTimeout) {
    tls = new JobTls(secret);
    loop = ControlEventLoop.start();
    this.handshakeTimeout = handshakeTimeout;
  }

  /**
   * Connects to an agent, and returns once the receiver has its link.
   *
   * @throws IOException if no connection was made, so that another try may work
   * @throws DiagnosedException if what answered is not this job's agent
   */
  public void connect(
      String host, InetSocketAddress address, Duration timeout, ControlReceiver receiver)
      throws IOException, InterruptedException {
    HandshakeResult result = new HandshakeResult(host, address, receiver);
    Bootstrap agent =
        new Bootstrap().group(loop).channel(NioSocketChannel.class).remoteAddress(address);
    ChannelFuture connecting =
        agent
            .clone()
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, Math.max(1, (int) timeout.toMillis()))
            .handler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    ControlChannel.install(
                        channel,
                        tls.engine(false),
                        handshakeTimeout,
                        result,
                        new ReconnectingLeaseRenewal(agent, tls));
                  }
                })
            .connect()
            .await();
    if (!connecting.isSuccess()) {
      Throwable error = connecting.cause();
      Throwable cause = error.getCause() == null ? error : error.getCause();
      throw new IOException(
          error instanceof ConnectTimeoutException ? "No answer" : cause.getMessage(), error);
    }
    // The handshake's timeout bounds this wait.
    Optional<Diagnosis> refusal = result.outcome.take();
    if (refusal.isPresent()) {
      throw new DiagnosedException(refusal.get());
    }
  }

  @Override
  public void close() {
    ControlEventLoop.stop(loop);
  }

  private static final class HandshakeResult implements ControlChannel.HandshakeListener {
    final BlockingQueue<Optional<Diagnosis>> outcome = new ArrayBlockingQueue<>(1);
    private final String agent;
    private final ControlReceiver receiver;

    HandshakeResult(String host, InetSocketAddress address, ControlReceiver receiver) {
      agent = host + " (" + HostEntry.endpoint(address.getHostString(), address.getPort()) + ")";
      this.receiver = receiver;
    }

    @Override
    public ControlReceiver admit() {
      outcome.add(Optional.empty());
      return receiver;
    }

    @Override
    public void refused(HandshakeFailure refusal, String cause) {
      String evidence = "Cannot use the agent on " + agent + ": " + cause + ".";
      outcome.add(
          Optional.of(
              switch (refusal) {
                case WRONG_SECRET ->
                    new Diagnosis("WrongSecret", evidence, "Give both the same secret file.");
                case WRONG_VERSION ->
                    new Diagnosis("VersionMismatch", evidence, "Install one release on all hosts.");
                case TOO_SLOW -> new Diagnosis("AgentUnreachable", evidence, IF_SLOW_REMEDY);
                case OTHER -> new Diagnosis("AgentUnreachable", evidence, "");
              }));
    }
  }
}
