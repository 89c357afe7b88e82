package dev.muster.tool;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.tool.PerformanceVariable.BYTES_RECEIVED_FROM;
import static dev.muster.tool.PerformanceVariable.BYTES_SENT;
import static dev.muster.tool.PerformanceVariable.MESSAGES_SENT;
import static dev.muster.tool.PerformanceVariable.MESSAGES_SENT_TO;
import static dev.muster.tool.PerformanceVariable.POSTED_RECVQ_LENGTH;
import static dev.muster.tool.PerformanceVariable.RENDEZVOUS_MESSAGES_SENT;
import static dev.muster.tool.PerformanceVariable.UNEXPECTED_RECVQ_BUFFER_SIZE;
import static dev.muster.tool.PerformanceVariable.UNEXPECTED_RECVQ_LENGTH;
import static dev.muster.tool.PerformanceVariable.UNEXPECTED_RECVQ_MAX_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.RankEvent;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import dev.muster.session.Binding;
import dev.muster.session.WorldModel;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import dev.muster.tool.ToolException.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ToolInterfaceTest {
  private static final class TestBinding implements Binding {
    @Override
    public WarmUp.Calls warmUpCalls(ProgramCalls wanted, Communicator first, Communicator second) {
      throw new AssertionError("this binding does not warm up");
    }

    @Override
    public String callPrefix() {
      return "";
    }

    @Override
    public CallSiteLocator locator() {
      return CallSiteLocator.BY_STACK;
    }

    @Override
    public boolean hasSeveralThreads() {
      return false;
    }

    @Override
    public void flushOutput() {}

    @Override
    public void exit(int status) {
      throw new AssertionError("exit " + status);
    }
  }

  private static ToolInterface toolOf(WorldModel model) {
    ToolInterface tool = new ToolInterface(model);
    tool.init();
    return tool;
  }

  private static ToolInterface toolOf(Rank rank) {
    WorldModel model = new WorldModel(new TestBinding());
    model.adopt(rank, WorldModel.THREAD_SINGLE);
    return toolOf(model);
  }

  private static ControlVariable variable(ToolInterface tool, Setting setting) {
    List<ControlVariable> all = tool.controlVariables();
    return all.get(ToolInterface.indexOf(all, setting.variable()));
  }

  private static void assertFails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(ToolException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  private static void send(PointToPoint comm, int bytes, int dest, int tag) {
    comm.send(Memory.wrap(new byte[bytes]), bytes, BYTE, dest, tag, false);
  }

  private static void receive(PointToPoint comm, int bytes, int source, int tag) {
    comm.receive(Memory.wrap(new byte[bytes]), bytes, BYTE, source, tag, ReceiveStatus::new);
  }

  @Test
  void settingThatIsWrittenBeforeTheStartReachesTheRankAndThenStays() {
    WorldModel model = new WorldModel(new TestBinding());
    ToolInterface tool = toolOf(model);
    ControlVariable mtu = variable(tool, Setting.VERBS_MTU);

    mtu.writeInt(1024);
    assertFails(Reason.INVALID, () -> mtu.writeInt(1000));
    assertFails(Reason.INVALID, () -> variable(tool, Setting.CHECK).writeInt(2));
    assertFails(Reason.INVALID, () -> variable(tool, Setting.FABRICS).write("pigeon"));
    assertFails(Reason.CVAR_SET_NEVER, () -> variable(tool, Setting.TIMEOUT).writeInt(1));
    Map<String, String> ofRank = model.environment().forRank();

    assertThat(Settings.from(ofRank).verbs().mtu()).hasValue(1024);
    assertFails(Reason.CVAR_SET_NEVER, () -> mtu.writeInt(0));
    assertThat(mtu.readInt()).isEqualTo(1024);
    assertThat(mtu.scope()).isEqualTo(ControlVariable.Scope.LOCAL);
    assertThat(variable(toolOf(model), Setting.VERBS_MTU).scope())
        .isEqualTo(ControlVariable.Scope.READONLY);
  }

  @Test
  void everyWritableVariableTakesBackWhatItGives() {
    for (ControlVariable variable : toolOf(new WorldModel(new TestBinding())).controlVariables()) {
      String before = variable.read();
      if (variable.scope() != ControlVariable.Scope.CONSTANT && variable.isInteger()) {
        variable.writeInt(variable.readInt());
      } else if (variable.scope() != ControlVariable.Scope.CONSTANT) {
        variable.write(before);
      }
      assertThat(variable.read()).as(variable.toolName()).isEqualTo(before);
    }
  }

  @Test
  void stallReportsCanBeTurnedOnInARankThatRuns() {
    TestJob job = new TestJob(2, Layout.SHM).set("MUSTER_STALL_REPORT", "0");
    job.run(
        rank -> {
          if (rank.world().rank() == 0) {
            variable(toolOf(rank), Setting.STALL_REPORT).writeInt(1);
            receive(rank.world().pointToPoint(), 0, 1, 7);
          } else {
            job.agents.get(0).next(RankEvent.Stalled.class);
            send(rank.world().pointToPoint(), 0, 0, 7);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"SHM", "TCP"})
  void shortAndLongMessagesAreCountedOnceOnOldAndNewLinks(Layout layout) {
    int[] sizes = {0, 8, 3000, 20_000, 3 << 20};
    long total = IntStream.of(sizes).sum();
    new TestJob(3, layout)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int self = rank.world().rank();
              if (self == 0) {
                receive(world, 0, 1, 0);
                send(world, 0, 1, 0);
                receive(world, 0, 1, 0);
                PerformanceSession session = toolOf(rank).createSession();
                PerformanceHandle to = session.allocate(MESSAGES_SENT_TO, rank.world());
                PerformanceHandle bytes = session.allocate(BYTES_SENT, null);
                PerformanceHandle waited = session.allocate(RENDEZVOUS_MESSAGES_SENT, null);
                session.forAll(PerformanceHandle::start);
                for (int size : sizes) {
                  send(world, size, 1, 1);
                }
                send(world, 5, 2, 1);
                assertThat(to.read()).containsExactly(0, sizes.length, 1);
                assertThat(bytes.read()).containsExactly(total + 5);
                assertThat(waited.read()).containsExactly(1);
              } else if (self == 1) {
                send(world, 0, 0, 0);
                receive(world, 0, 0, 0);
                PerformanceHandle from =
                    toolOf(rank).createSession().allocate(BYTES_RECEIVED_FROM, rank.world());
                from.start();
                send(world, 0, 0, 0);
                for (int size : sizes) {
                  receive(world, size, 0, 1);
                }
                assertThat(from.read()[0]).isGreaterThanOrEqualTo(total).isLessThan(total + 100);
              } else {
                receive(world, 5, 0, 1);
              }
            });
  }

  @Test
  void levelsIncludeWhatWasQueuedBeforeTheToolCame() {
    new TestJob(1, Layout.SHM)
        .run(
            rank -> {
              PointToPoint self = rank.self().pointToPoint();
              List<Operation> receives =
                  IntStream.of(1, 2, 2)
                      .mapToObj(tag -> self.startReceive(null, 0, BYTE, 0, tag))
                      .toList();
              send(self, 10, 0, 9);
              PerformanceSession session = toolOf(rank).createSession();
              PerformanceHandle posted = session.allocate(POSTED_RECVQ_LENGTH, null);
              PerformanceHandle unexpected = session.allocate(UNEXPECTED_RECVQ_LENGTH, null);
              PerformanceHandle stored = session.allocate(UNEXPECTED_RECVQ_BUFFER_SIZE, null);
              PerformanceHandle most = session.allocate(UNEXPECTED_RECVQ_MAX_LENGTH, null);
              most.start();
              send(self, 20, 0, 9);

              assertThat(posted.read()).containsExactly(3);
              assertThat(unexpected.read()).containsExactly(2);
              assertThat(stored.read()).containsExactly(30);

              receive(self, 10, 0, 9);
              receive(self, 20, 0, 9);
              send(self, 0, 0, 2);
              send(self, 0, 0, 2);
              rank.engine().run(_ -> receives.getFirst().cancel());
              receives.forEach(rank.requests()::await);

              assertThat(List.of(posted.read()[0], unexpected.read()[0], stored.read()[0]))
                  .containsOnly(0L);
              assertThat(most.readAndReset()).containsExactly(2);
              assertThat(most.read()).containsExactly(0);
              assertFails(Reason.PVAR_NO_STARTSTOP, posted::stop);
              assertFails(Reason.PVAR_NO_WRITE, posted::reset);
            });
  }

  @Test
  void eachHandleCountsOnlyWhileItIsStarted() {
    new TestJob(1, Layout.SHM)
        .run(
            rank -> {
              ToolInterface tool = toolOf(rank);
              PerformanceSession session = tool.createSession();
              PerformanceHandle always = tool.createSession().allocate(MESSAGES_SENT, null);
              PerformanceHandle sometimes = session.allocate(MESSAGES_SENT, null);
              Runnable message =
                  () -> {
                    send(rank.self().pointToPoint(), 0, 0, 0);
                    receive(rank.self().pointToPoint(), 0, 0, 0);
                  };
              always.start();
              message.run();
              sometimes.write(100);
              sometimes.start();
              message.run();
              sometimes.stop();
              message.run();

              assertThat(sometimes.readAndReset()).containsExactly(101);
              assertThat(sometimes.read()).containsExactly(0);
              assertThat(always.read()).containsExactly(3);
              assertFails(Reason.INVALID_HANDLE, () -> session.own(always));
              tool.finish();
              assertFails(Reason.INVALID_HANDLE, always::read);
              assertFails(Reason.NOT_INITIALIZED, tool::createSession);
            });
  }

  @Test
  void toolsOwnThreadCanBeginToCountWhileTheProgramWaits() {
    new TestJob(2, Layout.SHM)
        .runLaunches(
            launch -> {
              Rank rank = Rank.start(launch, 1 << 20);
              PointToPoint world = rank.world().pointToPoint();
              if (rank.world().rank() == 0) {
                ToolInterface tool = toolOf(rank);
                CompletableFuture<Void> seen =
                    CompletableFuture.runAsync(
                        () -> {
                          PerformanceHandle posted =
                              tool.createSession().allocate(POSTED_RECVQ_LENGTH, null);
                          while (posted.read()[0] != 1) {
                            LockSupport.parkNanos(1_000_000);
                          }
                          launch.pmi().barrier();
                        });
                receive(world, 0, 1, 0);
                seen.join();
              } else {
                launch.pmi().barrier();
                send(world, 0, 0, 0);
              }
              rank.finish();
            });
  }

  @Test
  void eventThatNoCallbackIsSafeForIsHeldInOrderAndDroppedOnlyPastTheLimit() {
    EventRegistration registration = new EventRegistration(EventType.MESSAGE_SENT, _ -> {});
    List<Long> seen = new ArrayList<>();
    registration.setCallback(CallbackSafety.MPI_RESTRICTED, (event, _) -> seen.add(event.bytes()));
    registration.setDroppedHandler((count, _) -> seen.add(-count));

    for (int i = 0; i < EventRegistration.MAX_HELD + 3; i++) {
      registration.raise(new Event(0, 0, i, 0), CallbackSafety.THREAD_SAFE);
    }
    assertThat(seen).isEmpty();
    registration.raise(new Event(0, 0, 7, 0), CallbackSafety.MPI_RESTRICTED);
    registration.raise(new Event(0, 0, 8, 0), CallbackSafety.THREAD_SAFE);
    registration.free();
    registration.raise(new Event(0, 0, 9, 0), CallbackSafety.NONE);

    assertThat(seen)
        .hasSize(EventRegistration.MAX_HELD + 3)
        .startsWith(0L, 1L)
        .endsWith(-3L, 7L, 8L);
  }
}
