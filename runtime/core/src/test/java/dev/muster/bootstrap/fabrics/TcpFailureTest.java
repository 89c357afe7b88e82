package dev.muster.bootstrap.fabrics;

import static dev.muster.datatype.Primitive.BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Link;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.memory.Cursor;
import dev.muster.rank.Rank;
import dev.muster.settings.Settings;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class TcpFailureTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private static TestJob withAddresses(UnaryOperator<TcpAddress> change) {
    return new TestJob(2, Layout.TCP)
        .tamperWithCards(
            text -> {
              BusinessCard card = BusinessCard.decode(0, text);
              String tcp = change.apply(TcpAddress.decode(card.tcp())).encode();
              return new BusinessCard(
                      card.host(), card.credit(), card.shmToken(), tcp, true, card.verbs())
                  .encode();
            });
  }

  @Test
  void clientsThatAreNoRanksAreRefusedWithOneWarningAndTheJobGoesOn() {
    TestJob job = new TestJob(2, Layout.TCP);
    job.run(
        rank -> {
          if (rank.world().rank() == 0) {
            int port =
                TcpAddress.decode(
                        BusinessCard.decode(0, job.published.get(BusinessCard.key(0))).tcp())
                    .port();
            for (String greeting : List.of("GET / HTTP/1.1\r\n\r\n", "x")) {
              try (Socket client = new Socket(LOOPBACK, port)) {
                client.getOutputStream().write(greeting.getBytes(UTF_8));
                assertThat(client.getInputStream().read()).isEqualTo(-1);
              }
            }
            try (Socket silent = new Socket(LOOPBACK, port)) {
              assertThat(silent.isConnected()).isTrue();
              rank.world().pointToPoint().send(null, 0, BYTE, 1, 0, true);
            }
          } else {
            rank.world().pointToPoint().receive(null, 0, BYTE, 0, 0, ReceiveStatus::new);
          }
        });
    assertThat(job.reports)
        .singleElement()
        .satisfies(
            report -> assertThat(report.diagnosis().text()).contains("not a rank of this job"));
  }

  @Test
  void addressThatRefusesIsSkippedForOneThatWorks() {
    List<InetAddress> hosts = List.of(InetAddress.ofLiteral("127.0.0.2"), LOOPBACK);
    TestJob job =
        withAddresses(to -> new TcpAddress(hosts, to.port(), to.clientToken(), to.serverToken()));
    job.run(rank -> rank.world().collectives().barrier());
    assertThat(job.reports).isEmpty();
  }

  @Test
  void silentPortIsNamedWithThePeerAndTheSettings() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 8, LOOPBACK)) {
      int port = silent.getLocalPort();
      expectUnreachable(
          withAddresses(to -> new TcpAddress(to.hosts(), port, to.clientToken(), to.serverToken()))
              .set("MUSTER_CONNECT_TIMEOUT", "1"),
          "127.0.0.1:" + port + " (no answer in 1 s)");
    }
  }

  @Test
  void clientWithTheWrongTokenIsRefused() {
    expectUnreachable(
        withAddresses(
            to -> new TcpAddress(to.hosts(), to.port(), new UUID(0, 0), to.serverToken())),
        "closed during the handshake");
  }

  @Test
  void serverWithTheWrongTokenIsRefused() {
    expectUnreachable(
        withAddresses(
            to -> new TcpAddress(to.hosts(), to.port(), to.clientToken(), new UUID(0, 0))),
        "another rank or job answered");
  }

  private static void expectUnreachable(TestJob job, String evidence) {
    job.runLaunches(
        launch -> {
          Rank rank = Rank.start(launch, 0);
          if (rank.world().rank() == 0) {
            for (int call = 0; call < 2; call++) {
              assertThatExceptionOfType(CallException.class)
                  .isThrownBy(() -> rank.world().pointToPoint().send(null, 0, BYTE, 1, 0, false))
                  .withMessageContainingAll("rank 1 on host1", evidence, "MUSTER_PORT_RANGE");
            }
          }
        });
    assertThat(job.reports)
        .extracting(report -> report.diagnosis().reason())
        .containsExactly("PeerUnreachable");
  }

  @Test
  void peerThatVanishesFailsTheWaitInsteadOfHangingIt() {
    TestJob job = new TestJob(2, Layout.TCP);
    job.runLaunches(
        launch -> {
          if (launch.pmi().rank() == 1) {
            try (FabricSelector selector =
                FabricSelector.connect(launch, Settings.from(launch.environment()), 0)) {
              Link link = selector.route(0).link();
              while (link.send(0, 0, 0, new Cursor()) != Link.Outcome.SENT) {
                selector.fabrics().getFirst().poll(null);
              }
            }
          } else {
            Rank rank = Rank.start(launch, 0);
            assertThatExceptionOfType(CallException.class)
                .isThrownBy(
                    () ->
                        rank.world()
                            .pointToPoint()
                            .receive(null, 0, BYTE, 1, 5, ReceiveStatus::new))
                .withMessageContaining("connection to rank 1 on host1 was lost");
          }
        });
    assertThat(job.reports)
        .extracting(report -> report.diagnosis().reason())
        .containsExactly(Diagnosis.PEER_LOST);
  }

  @Test
  void portRangeThatIsTakenIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 8, LOOPBACK)) {
      int port = taken.getLocalPort();
      new TestJob(2, Layout.TCP)
          .set("MUSTER_PORT_RANGE", port + ":" + port)
          .runLaunches(
              launch ->
                  assertThatExceptionOfType(CallException.class)
                      .isThrownBy(() -> Rank.start(launch, 0))
                      .withMessageContainingAll("No port from " + port, "MUSTER_PORT_RANGE"));
    }
  }
}
