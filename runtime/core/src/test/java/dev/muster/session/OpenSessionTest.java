package dev.muster.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.engine.Engine;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OpenSessionTest {
  private final List<Runnable> exitActions = new ArrayList<>();

  private final WorldModel process =
      new WorldModel(
          new Binding() {
            @Override
            public WarmUp.Calls warmUpCalls(
                ProgramCalls wanted, Communicator first, Communicator second) {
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
            public void atExit(Runnable action) {
              exitActions.add(action);
            }

            @Override
            public boolean hasSeveralThreads() {
              return true;
            }

            @Override
            public void flushOutput() {}

            @Override
            public void exit(int status) {
              throw new AssertionError("exit " + status);
            }
          });

  private OpenSession open(String level) {
    return new OpenSession(process, Map.of(OpenSession.THREAD_LEVEL_KEY, level));
  }

  /** An engine without a lock refuses a second thread, and one with a lock has it wait. */
  private static void assertHasLock(Engine engine) {
    assertThat(engine.mayBeEntered()).isTrue();
  }

  @Test
  void threadsMayUseTheirOwnFunneledSessionsAtOnce() {
    OpenSession first = open("MPI_THREAD_FUNNELED");
    Engine engine = process.rank().engine();
    engine.enter();
    OpenSession second = CompletableFuture.supplyAsync(() -> open("MPI_THREAD_FUNNELED")).join();
    engine.leave();

    assertHasLock(engine);
    assertThat(process.allowsConcurrentCalls()).isTrue();
    assertThat(second.info()).containsEntry(OpenSession.THREAD_LEVEL_KEY, "MPI_THREAD_FUNNELED");
    first.close();
    second.close();
    exitActions.forEach(Runnable::run);
  }

  @Test
  void sessionThatCannotRaiseTheLevelLeavesNoTrace() {
    new TestJob(1, TestJob.Layout.SHM)
        .runLaunches(
            launch -> {
              Rank rank = Rank.start(launch, 1 << 20);
              process.adopt(rank, WorldModel.THREAD_FUNNELED);
              rank.engine().enter();
              assertThatThrownBy(
                      CompletableFuture.supplyAsync(() -> open("MPI_THREAD_MULTIPLE"))::join)
                  .hasMessageContaining("another thread is in an MPI call");
              rank.engine().leave();
              assertThat(process.allowsConcurrentCalls()).isFalse();

              open("MPI_THREAD_MULTIPLE").close();
              assertHasLock(rank.engine());
              process.finish();
              assertThat(process.isActive()).isFalse();
            });
  }
}
