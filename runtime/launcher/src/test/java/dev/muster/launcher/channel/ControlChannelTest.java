package dev.muster.launcher.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.tls.JobCertificate;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.launcher.tls.JobTls;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Both ends of a connection, with real TLS but no socket and no real time. */
class ControlChannelTest {
  private static final JobSecret SECRET = JobSecret.of("s".repeat(32), "test");
  private static final String TOO_SLOW = "TOO_SLOW: it did not finish the TLS handshake in time";

  private final List<End> ends = new ArrayList<>();
  private final End agent = new End(new JobTls(SECRET).engine(true), "1 0.1.0");

  private final class End implements ControlChannel.HandshakeListener, ControlReceiver {
    final EmbeddedChannel channel = new EmbeddedChannel();
    final List<Object> events = new ArrayList<>();
    final List<Runnable> renewals = new ArrayList<>();
    HostSilence silence;
    ControlLink link;

    End(SSLEngine engine, String hello) {
      ends.add(this);
      channel.freezeTime();
      ControlChannel.install(
          channel,
          engine,
          Duration.ofSeconds(60),
          this,
          (lease, _, renewed) -> renewals.add(renewed),
          hello);
    }

    @Override
    public ControlReceiver admit() {
      return this;
    }

    @Override
    public void refused(ControlChannel.HandshakeFailure refusal, String cause) {
      events.add(refusal + ": " + cause);
    }

    @Override
    public void connected(ControlLink link) {
      this.link = link;
    }

    @Override
    public void received(ControlMessage message) {
      events.add(message);
    }

    @Override
    public void lost(String cause) {
      events.add("lost: " + cause);
    }

    @Override
    public void silent(HostSilence now) {
      silence = now;
    }

    @Override
    public void silenceEnded() {
      silence = null;
    }

    void pass(int seconds) {
      for (int tenth = 0; tenth < 10 * seconds; tenth++) {
        channel.advanceTimeBy(100, MILLISECONDS);
        channel.runPendingTasks();
      }
    }

    /** The time passes while this end gets no CPU. */
    void stop(int seconds) {
      channel.advanceTimeBy(seconds, SECONDS);
      channel.runPendingTasks();
    }

    boolean deliverTo(End other) {
      channel.runPendingTasks();
      Object bytes = channel.readOutbound();
      if (bytes != null && other.channel.isOpen()) {
        other.channel.writeInbound(bytes);
      } else {
        ReferenceCountUtil.release(bytes);
      }
      return bytes != null;
    }
  }

  @AfterEach
  void dropWhatWasNotDelivered() {
    ends.forEach(end -> end.channel.finishAndReleaseAll());
  }

  private End connect(SSLEngine engine, String hello) {
    End mpiexec = new End(engine, hello);
    exchange(mpiexec);
    return mpiexec;
  }

  private End connect() {
    // The same secret as a Windows editor saves it, and a later release of the same protocol.
    JobSecret saved = JobSecret.of("\uFEFF" + SECRET.reveal() + "\r\n", "test");
    return connect(new JobTls(saved).engine(false), "1 0.2.0");
  }

  private void exchange(End mpiexec) {
    boolean moved = true;
    while (moved) {
      moved = mpiexec.deliverTo(agent) || agent.deliverTo(mpiexec);
    }
  }

  @Test
  void endsWithOneSecretExchangeMessages() {
    End mpiexec = connect();
    mpiexec.link.send(new ControlMessage.ForwardSignal(10));
    agent.link.send(new ControlMessage.Exited(3));
    exchange(mpiexec);
    assertThat(agent.events).containsExactly(new ControlMessage.ForwardSignal(10));
    assertThat(mpiexec.events).containsExactly(new ControlMessage.Exited(3));
  }

  @Test
  void mpiexecRefusesAnAgentWithAnotherSecret() {
    End mpiexec = connect(new JobTls(JobSecret.random()).engine(false), "1 0.1.0");
    assertThat(mpiexec.events).containsExactly("WRONG_SECRET: it has another secret");
    assertThat(agent.link).isNull();
  }

  @Test
  void agentRefusesAClientThatTrustsItButHasNoKey() throws Exception {
    connect(trustingClient(), "1 0.1.0");
    assertThat(agent.link).isNull();
    assertThat(agent.events).singleElement().asString().startsWith("OTHER: it did not prove");
  }

  @Test
  void agentRefusesAClientThatTrustsItButHasAnotherKey() throws Exception {
    connect(
        trustingClient(new JobTls.JobKeyManager(JobCertificate.of(JobSecret.random()))), "1 0.1.0");
    assertThat(agent.link).isNull();
    assertThat(agent.events).containsExactly("WRONG_SECRET: it has another secret");
  }

  private static SSLEngine trustingClient(KeyManager... keys) throws Exception {
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(
        keys, new TrustManager[] {new JobTls.JobTrustManager(JobCertificate.of(SECRET))}, null);
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(true);
    return engine;
  }

  @Test
  void bothVersionsAreNamedAtBothEndsWhenTheyDiffer() {
    End mpiexec = connect(new JobTls(SECRET).engine(false), "2 9.0");
    assertThat(mpiexec.events)
        .containsExactly(
            "WRONG_VERSION: it is Muster 0.1.0 (protocol 1), and this is Muster 9.0 (protocol 2)");
    assertThat(agent.events).singleElement().asString().startsWith("WRONG_VERSION");
  }

  @Test
  void plainTextIsRefused() {
    agent.channel.writeInbound(Unpooled.copiedBuffer("GET / HTTP/1.1\r\n", UTF_8));
    assertThat(agent.events).containsExactly("OTHER: it does not speak TLS");
    assertThat(agent.channel.isOpen()).isFalse();
  }

  @Test
  void peerThatSaysNothingIsRefused() {
    agent.pass(60);
    assertThat(agent.events).containsExactly(TOO_SLOW);
  }

  /**
   * mpiexec finishes its TLS handshake before the agent has checked its key and sent the first
   * frame.
   */
  private End awaitingTheAgentsGreeting() {
    SSLEngine engine = new JobTls(SECRET).engine(false);
    End mpiexec = new End(engine, "1 0.1.0");
    while (!mpiexec.channel.pipeline().get(SslHandler.class).handshakeFuture().isSuccess()) {
      assertThat(mpiexec.deliverTo(agent) || agent.deliverTo(mpiexec)).isTrue();
    }
    assertThat(mpiexec.link).isNull();
    return mpiexec;
  }

  @Test
  void agentThatIsShortOfCpuHasTheWholeTimeoutToGreet() {
    End mpiexec = awaitingTheAgentsGreeting();
    mpiexec.pass(59);
    exchange(mpiexec);
    mpiexec.pass(17);
    assertThat(mpiexec.events).isEmpty();
    assertThat(mpiexec.link).isNotNull();
  }

  @Test
  void agentThatNeverGreetsIsRefused() {
    End mpiexec = awaitingTheAgentsGreeting();
    mpiexec.pass(60);
    assertThat(mpiexec.events).containsExactly(TOO_SLOW);
  }

  private End leased(int seconds) {
    End mpiexec = connect();
    mpiexec.link.send(new ControlMessage.Lease("job-0", seconds));
    exchange(mpiexec);
    agent.events.clear();
    return mpiexec;
  }

  private void passConnected(End mpiexec, int seconds) {
    for (int second = 0; second < seconds; second++) {
      mpiexec.pass(1);
      agent.pass(1);
      exchange(mpiexec);
    }
  }

  @Test
  void heartbeatsKeepAQuietJobAlive() {
    End mpiexec = leased(20);
    passConnected(mpiexec, 60);
    assertThat(agent.events).isEmpty();
    assertThat(mpiexec.events).isEmpty();
    assertThat(mpiexec.silence).isNull();
    assertThat(mpiexec.renewals).isEmpty();
  }

  @Test
  void agentGivesUpInTimeToKillItsRanksAndMpiexecAtTheTimeout() {
    End mpiexec = leased(20);
    agent.pass(17);
    mpiexec.pass(19);
    assertThat(agent.events).isEmpty();
    assertThat(mpiexec.events).isEmpty();
    assertThat(mpiexec.silence.length()).hasSeconds(19);
    agent.pass(1);
    mpiexec.pass(1);
    assertThat(agent.events).containsExactly("lost: nothing came from it for 18 s");
    assertThat(mpiexec.events).containsExactly("lost: nothing came from it for 20 s");
  }

  @Test
  void outageThatEndsLosesNoMessage() {
    End mpiexec = leased(120);
    agent.link.send(new ControlMessage.Exited(3));
    mpiexec.pass(110);
    agent.pass(110);
    passConnected(mpiexec, 200);
    assertThat(mpiexec.events).containsExactly(new ControlMessage.Exited(3));
    assertThat(mpiexec.silence).isNull();
    assertThat(agent.events).isEmpty();
  }

  @Test
  void renewalsKeepAnIdleLinkButNotForEver() {
    End mpiexec = leased(20);
    int seconds = 0;
    for (; mpiexec.events.isEmpty() && seconds < 100; seconds++) {
      mpiexec.pass(1);
      mpiexec.renewals.forEach(Runnable::run);
      mpiexec.renewals.clear();
    }
    assertThat(seconds).isBetween(55, 60);
  }

  @Test
  void agentRenewsOnlyItsOwnLease() {
    leased(20);
    Heartbeat heartbeat = agent.channel.pipeline().get(Heartbeat.class);
    agent.pass(17);
    assertThat(heartbeat.renew("job-0")).isTrue();
    agent.pass(17);
    assertThat(agent.events).isEmpty();
    assertThat(heartbeat.renew("other-0")).isFalse();
    agent.pass(1);
    assertThat(agent.events).hasSize(1);
  }

  @Test
  void mpiexecThatWasStoppedBlamesNobodyButAnAgentCountsAllTime() {
    End mpiexec = leased(20);
    mpiexec.stop(600);
    mpiexec.pass(2);
    assertThat(mpiexec.silence).isNull();
    agent.stop(600);
    assertThat(agent.events).as("before it has read what came meanwhile").isEmpty();
    agent.pass(1);
    assertThat(agent.events).containsExactly("lost: nothing came from it for 18 s");
  }

  @Test
  void agentThatSeldomGetsACpuStillGivesUp() {
    leased(20);
    for (int seconds = 0; seconds < 21; seconds += 3) {
      agent.stop(3);
    }
    assertThat(agent.events).containsExactly("lost: nothing came from it for 18 s");
  }

  @Test
  void leasePausesWhileTheJobIsSuspended() {
    End mpiexec = leased(20);
    mpiexec.link.send(new ControlMessage.Suspend());
    exchange(mpiexec);
    agent.link.send(new ControlMessage.Suspended());
    exchange(mpiexec);
    mpiexec.pass(600);
    agent.pass(600);
    mpiexec.stop(600);
    assertThat(agent.channel.outboundMessages()).as("what would pile up unread").isEmpty();
    mpiexec.link.send(new ControlMessage.Resume());
    exchange(mpiexec);
    passConnected(mpiexec, 30);
    assertThat(mpiexec.events).containsExactly(new ControlMessage.Suspended());
    assertThat(agent.events)
        .containsExactly(new ControlMessage.Suspend(), new ControlMessage.Resume());
    agent.pass(18);
    assertThat(agent.events).endsWith("lost: nothing came from it for 18 s");
  }

  @Test
  void leaseIsRenewedAndRunsOutUntilTheLatestSuspensionIsConfirmed() {
    End mpiexec = leased(20);
    mpiexec.link.send(new ControlMessage.Suspend());
    mpiexec.link.send(new ControlMessage.Resume());
    mpiexec.link.send(new ControlMessage.Suspend());
    agent.link.send(new ControlMessage.Suspended());
    exchange(mpiexec);
    mpiexec.pass(19);
    assertThat(mpiexec.renewals).isNotEmpty();
    mpiexec.pass(1);
    assertThat(mpiexec.events).endsWith("lost: nothing came from it for 20 s");
  }

  @Test
  void frameOverTheLimitEndsTheLink() {
    End mpiexec = connect();
    mpiexec.link.send(new ControlMessage.Input(new byte[Limits.FRAME_BYTES]));
    exchange(mpiexec);
    assertThat(agent.events).containsExactly("lost: it sent a frame of more than 8 MiB");
  }

  @Test
  void shortSecretIsRefusedAndNotShown() {
    assertThatThrownBy(() -> JobSecret.of("hunter2", "file"))
        .hasMessageStartingWith("The secret in file is under 32 characters.");
  }
}
