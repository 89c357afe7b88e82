package dev.muster.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.GroupCommunicators;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.PortConnector.PortRequest;
import dev.muster.engine.operation.Operation;
import dev.muster.group.CompareResult;
import dev.muster.io.OpenFile;
import dev.muster.io.storage.AccessMode;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import dev.muster.rma.Window;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests jobs that connect through ports, all in this JVM. */
class ConnectedJobsTest {
  private final CompletableFuture<String> port = new CompletableFuture<>();

  /** Runs jobs side by side, and throws the first failure. */
  private static void together(Runnable... jobs) throws Exception {
    var done = new ExecutorCompletionService<Void>(job -> Thread.ofPlatform().daemon().start(job));
    Arrays.stream(jobs).forEach(job -> done.submit(job, null));
    for (int i = 0; i < jobs.length; i++) {
      done.take().get();
    }
  }

  private static Runnable job(int size, Layout layout, TestJob.Program program) {
    return job(new TestJob(size, layout), program);
  }

  private static Runnable job(TestJob job, TestJob.Program program) {
    return () -> {
      job.run(program);
      assertThat(job.reports).isEmpty();
    };
  }

  /** Makes a job of one rank, which ends without Finalize. */
  private static Runnable crashing(TestJob.Program program) {
    return () ->
        new TestJob(1, Layout.SHM)
            .runLaunches(
                launch -> {
                  Rank rank = Rank.start(launch, 1 << 20);
                  program.run(rank);
                  rank.abandon();
                });
  }

  private static Communicator accept(
      Rank rank, Communicator group, CompletableFuture<String> port) {
    return rank.portConnector()
        .accept(
            group,
            group.size() - 1,
            () -> {
              if (!port.isDone()) {
                port.complete(rank.portConnector().openPort());
              }
              return new PortRequest(port.join(), Map.of());
            });
  }

  private Communicator accept(Rank rank) {
    return accept(rank, rank.world(), port);
  }

  private static Communicator connect(
      Rank rank, Communicator group, CompletableFuture<String> port) {
    return rank.portConnector().connect(group, 0, () -> new PortRequest(port.join(), Map.of()));
  }

  private Communicator connect(Rank rank) {
    return connect(rank, rank.world(), port);
  }

  /** Every rank sends every partner a message that names both, and is too long to go eagerly. */
  private static void allPairsTalk(Rank rank, Communicator comm) {
    int count = 70_000;
    List<Operation> sends = new ArrayList<>();
    for (int to = 0; to < comm.partners().size(); to++) {
      int[] words = new int[count];
      Arrays.fill(words, 100 * comm.rank() + to);
      sends.add(
          comm.pointToPoint().startSend(Memory.wrap(words), count, Primitive.INT, to, 1, false));
    }
    for (int from = 0; from < comm.partners().size(); from++) {
      int[] words = new int[count];
      comm.pointToPoint()
          .receive(Memory.wrap(words), count, Primitive.INT, from, 1, ReceiveStatus::new);
      assertThat(IntStream.of(words).distinct()).containsExactly(100 * from + comm.rank());
    }
    sends.forEach(rank.requests()::await);
    comm.collectives().barrier();
  }

  private static void receive(Communicator comm) {
    comm.pointToPoint().receive(null, 0, Primitive.BYTE, 0, 7, ReceiveStatus::new);
  }

  @ParameterizedTest
  @EnumSource
  void everyPairOfTwoJobsTalksAndTheAcceptorsComeFirst(Layout layout) throws Exception {
    BiConsumer<Rank, Communicator> both =
        (rank, inter) -> {
          allPairsTalk(rank, inter);
          Communicator merged = IntercommConstructors.merge(inter, false);
          assertThat(merged.rank()).isEqualTo(inter.rank() + (inter.size() == 3 ? 0 : 3));
          allPairsTalk(rank, merged);
          merged.disconnect();
          inter.disconnect();
        };
    together(
        job(
            new TestJob(3, layout).set("MUSTER_CHECK", "1"),
            rank -> both.accept(rank, accept(rank))),
        job(
            new TestJob(2, layout).set("MUSTER_CHECK", "1"),
            rank -> both.accept(rank, connect(rank))));
  }

  @Test
  void jobsThatNeverMetLearnOfEachOtherThroughAMergedGroup() throws Exception {
    CompletableFuture<String> second = new CompletableFuture<>();
    BiConsumer<Rank, Communicator> all =
        (rank, inter) -> {
          Communicator merged = IntercommConstructors.merge(inter, false);
          assertThat(merged.size()).isEqualTo(5);
          allPairsTalk(rank, merged);
          allPairsTalk(rank, CommunicatorConstructors.split(merged, merged.rank() % 2, 0));
        };
    together(
        job(
            2,
            Layout.SHM,
            r -> all.accept(r, accept(r, IntercommConstructors.merge(accept(r), false), second))),
        job(
            1,
            Layout.SHM,
            r -> all.accept(r, accept(r, IntercommConstructors.merge(connect(r), true), second))),
        job(2, Layout.TCP, r -> all.accept(r, connect(r, r.world(), second))));
  }

  @Test
  void ranksThatNeverUsedAPortJoinThroughTheirLeaders() throws Exception {
    Function<Boolean, Runnable> side =
        accepts ->
            job(
                2,
                Layout.SHM,
                rank -> {
                  rank.engine().enableThreads(() -> true);
                  Supplier<Communicator> bridge =
                      () ->
                          accepts
                              ? accept(rank, rank.self(), port)
                              : connect(rank, rank.self(), port);
                  Communicator leaders = rank.world().rank() == 0 ? bridge.get() : null;
                  allPairsTalk(
                      rank, IntercommConstructors.create(rank.world(), 0, () -> leaders, 0, 5));
                });
    together(side.apply(true), side.apply(false));
  }

  @Test
  void serverOutlivesClientsThatLeaveInEveryPermittedWay() throws Exception {
    int bytes = 8 << 20;
    CountDownLatch gone = new CountDownLatch(3);
    Function<Runnable, Runnable> counted =
        client ->
            () -> {
              client.run();
              gone.countDown();
            };
    Function<Rank, Communicator> connectAndSend =
        rank -> {
          Communicator inter = connect(rank);
          byte[] data = new byte[bytes];
          data[bytes - 1] = 42;
          rank.engine()
              .release(
                  inter
                      .pointToPoint()
                      .startSend(Memory.wrap(data), bytes, Primitive.BYTE, 0, 1, false));
          return inter;
        };
    together(
        job(
            1,
            Layout.SHM,
            rank -> {
              for (int client = 0; client < 3; client++) {
                Communicator inter = accept(rank);
                byte[] data = new byte[bytes];
                inter
                    .pointToPoint()
                    .receive(Memory.wrap(data), bytes, Primitive.BYTE, 0, 1, ReceiveStatus::new);
                assertThat(data[bytes - 1]).isEqualTo((byte) 42);
                inter.disconnect();
              }
              while (!gone.await(1, TimeUnit.MILLISECONDS)) {
                rank.engine().poll();
              }
              rank.engine().poll();
            }),
        counted.apply(job(1, Layout.SHM, rank -> connectAndSend.apply(rank).disconnect())),
        counted.apply(
            job(1, Layout.SHM, rank -> assertThat(connectAndSend.apply(rank).isInter()).isTrue())),
        counted.apply(crashing(rank -> connectAndSend.apply(rank).disconnect())));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void crashOfAConnectedJobFailsAWaitAndNamesTheRank(boolean inDisconnect) throws Exception {
    TestJob server = new TestJob(1, Layout.SHM);
    together(
        () ->
            server.runLaunches(
                launch -> {
                  Rank rank = Rank.start(launch, 1 << 20);
                  Consumer<Communicator> wait =
                      inDisconnect ? Communicator::disconnect : ConnectedJobsTest::receive;
                  assertThatExceptionOfType(CallException.class)
                      .isThrownBy(() -> wait.accept(accept(rank)))
                      .withMessageContainingAll(
                          "rank 0 of another job (pid ", "neither disconnected");
                  rank.abandon();
                }),
        crashing(this::connect));
    assertThat(server.reports).map(r -> r.diagnosis().reason()).containsExactly("PeerLost");
  }

  @Test
  void waitForAnotherJobNamesItsRank() throws Exception {
    TestJob server = new TestJob(1, Layout.SHM);
    together(
        job(server, rank -> receive(accept(rank))),
        job(
            1,
            Layout.SHM,
            rank -> {
              Communicator inter = connect(rank);
              String text;
              do {
                text = server.agents.getFirst().ask().text();
              } while (!text.endsWith("tag 7"));
              assertThat(text)
                  .containsPattern("from rank 0 of another job .pid \\d+ on host0. with");
              inter.pointToPoint().send(null, 0, Primitive.BYTE, 0, 7, false);
            }));
  }

  @Test
  void wrongClientsAndThoseThatTimedOutDoNotDisturbAPort() throws Exception {
    CountDownLatch tried = new CountDownLatch(1);
    together(
        job(
            1,
            Layout.SHM,
            rank -> {
              port.complete(rank.portConnector().openPort());
              tried.await();
              accept(rank).disconnect();
            }),
        job(
            1,
            Layout.SHM,
            rank -> {
              String[] fields = port.join().split(",", -1);
              int number = Integer.parseInt(fields[0].replaceAll(".*-", ""));
              try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), number);
                  Socket talker = new Socket(InetAddress.getLoopbackAddress(), number)) {
                talker.getOutputStream().write(new byte[24]);
                assertThat(talker.getInputStream().read()).isEqualTo(-1);
                String guessed = port.join().replace(fields[1], UUID.randomUUID().toString());
                refused(rank, new PortRequest(guessed, Map.of()), "closed, or out of reach");
                refused(rank, new PortRequest(port.join(), Map.of("timeout", "1")), "");
                tried.countDown();
                connect(rank).disconnect();
              }
            }));
  }

  private static void refused(Rank rank, PortRequest request, String words) {
    assertThatExceptionOfType(CallException.class)
        .isThrownBy(() -> rank.portConnector().connect(rank.world(), 0, () -> request))
        .withMessageContaining(words)
        .extracting(CallException::errorClass)
        .isEqualTo(ErrorClass.PORT);
  }

  @Test
  void jobWithoutTcpIsToldSoOnBothSidesAndGoesOn() throws Exception {
    Consumer<Runnable> fails =
        call ->
            assertThatExceptionOfType(CallException.class)
                .isThrownBy(call::run)
                .withMessageContaining("Add tcp to MUSTER_FABRICS");
    together(
        job(2, Layout.SHM, rank -> fails.accept(() -> accept(rank))),
        job(
            new TestJob(2, Layout.SHM).set("MUSTER_FABRICS", "shm"),
            rank -> fails.accept(() -> connect(rank))));
  }

  @Test
  void windowAndFileSpanJobsAndLetGoOfThemAtTheirEnd(@TempDir Path directory) throws Exception {
    BiConsumer<Rank, Communicator> both =
        (rank, inter) -> {
          Communicator merged = IntercommConstructors.merge(inter, false);
          Window.createDynamic(rank.engine(), merged).free();
          OpenFile.open(
                  rank,
                  merged,
                  directory + "/file",
                  new AccessMode(AccessMode.CREATE | AccessMode.WRONLY))
              .close();
          merged.disconnect();
          inter.disconnect();
        };
    TestJob server = new TestJob(1, Layout.SHM);
    together(
        job(
            server,
            rank -> {
              Communicator inter = accept(rank);
              both.accept(rank, inter);
              while (!inter
                  .context()
                  .resources()
                  .interJobFabric()
                  .remotePeers()
                  .isGone(inter.partners().peer(0))) {
                rank.engine().poll();
              }
            }),
        crashing(rank -> both.accept(rank, connect(rank))));
  }

  @Test
  void ranksOfTwoJobsJoinOverASocketThatTheyGoOnUsing() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket near = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket far = server.accept()) {
      together(
          job(1, Layout.SHM, rank -> joinAndTalk(rank, near)),
          job(1, Layout.SHM, rank -> joinAndTalk(rank, far)));
    }
  }

  private static void joinAndTalk(Rank rank, Socket socket) throws IOException {
    Communicator joined =
        SocketJoin.join(rank.self(), socket.getInputStream(), socket.getOutputStream());
    socket.getOutputStream().write(42);
    assertThat(socket.getInputStream().read()).isEqualTo(42);
    allPairsTalk(rank, joined);
    joined.disconnect();
  }

  @Test
  void joinRefusesASocketWithOtherData() {
    new TestJob(1, Layout.SHM)
        .run(
            rank ->
                assertThatThrownBy(
                        () ->
                            SocketJoin.join(
                                rank.self(),
                                new ByteArrayInputStream(new byte[] {'?'}),
                                OutputStream.nullOutputStream()))
                    .hasMessageContaining("the socket has unread data"));
  }

  @Test
  void groupsOfTwoJobsMakeCommunicatorsWithNoParent() throws Exception {
    together(
        job(2, Layout.SHM, rank -> remake(rank, accept(rank))),
        job(1, Layout.SHM, rank -> remake(rank, connect(rank))));
  }

  private static void remake(Rank rank, Communicator inter) {
    GroupCommunicators maker = rank.groupCommunicators(rank.bufferedSends());
    Communicator both = maker.create(inter.context().members(), "tag");
    Communicator again = maker.createInter(inter.group(), 0, inter::partners, 0, "tag");
    Communicator reversed = CommunicatorConstructors.split(again, 0, -again.rank());

    assertThat(again.compareWith(inter)).isEqualTo(CompareResult.CONGRUENT);
    assertThat(reversed.rank()).isEqualTo(inter.size() - 1 - inter.rank());
    for (Communicator comm : List.of(both, again, reversed, inter)) {
      allPairsTalk(rank, comm);
      comm.disconnect();
    }
  }

  @Test
  void mpichsVariableLimitsTheWaitForAnAccept() {
    new TestJob(1, Layout.SHM)
        .set("MPIR_CVAR_CH4_COMM_CONNECT_TIMEOUT", "1")
        .run(
            rank -> {
              port.complete(rank.portConnector().openPort());
              assertThatThrownBy(() -> connect(rank)).hasMessageContaining("cannot connect");
            });
  }
}
