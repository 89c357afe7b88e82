package dev.muster.engine.progress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.LocalDoorbell;
import dev.muster.memory.Memory;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** The engine's two guards keep threads apart, publish their writes, and lose no wake-up. */
public final class GuardStress {
  private GuardStress() {}

  /** A plain field, which loses counts if two threads are ever in {@link #add} at once. */
  private static final class Count {
    int value;

    void add() {
      int before = value;
      spin(1_000);
      value = before + 1;
    }
  }

  private static void spin(long maxNanos) {
    long end = System.nanoTime() + ThreadLocalRandom.current().nextLong(maxNanos);
    while (System.nanoTime() < end) {
      Thread.onSpinWait();
    }
  }

  /** The period is 10,000 times shorter than a rank's. The outcome is the counts that were lost. */
  @JCStressTest
  @State
  @Outcome(id = "0", expect = ACCEPTABLE)
  public static class CallerAndBackgroundThreadTakeTurns implements ThreadScheduler {
    private static final int CALLS = 20;

    private final Count count = new Count();
    private final AtomicInteger periodic = new AtomicInteger();
    private final SingleThreadGuard guard;
    private Runnable background;

    public CallerAndBackgroundThreadTakeTurns() {
      guard =
          new SingleThreadGuard(
              this,
              ProgressLoop.PERIOD_NANOS / 10_000,
              _ -> {
                for (int i = 0; i < 20; i++) {
                  count.add();
                }
                periodic.addAndGet(20);
              });
      guard.start();
    }

    @Actor
    public void call() {
      for (int call = 0; call < CALLS; call++) {
        spin(200_000);
        guard.enter();
        for (int i = 0; i < 20; i++) {
          count.add();
        }
        guard.leave();
      }
      guard.close();
    }

    @Actor
    public void workInBackground() {
      background.run();
    }

    @Arbiter
    public void lost(I_Result result) {
      result.r1 = 20 * CALLS + periodic.get() - count.value;
    }

    @Override
    public long nanoTime() {
      return SYSTEM.nanoTime();
    }

    @Override
    public ReentrantLock newLock() {
      return SYSTEM.newLock();
    }

    @Override
    public void start(String name, Runnable work) {
      background = work;
    }
  }

  /**
   * Two threads pass a number to and fro through the rank itself, and park as soon as they wait.
   * The outcome is the number that each saw last, and the count that both added to.
   */
  @JCStressTest
  @State
  @Outcome(id = "40, 39, 40", expect = ACCEPTABLE)
  public static class ThreadsOfASharedEngineWakeEachOther {
    private static final int ROUNDS = 20;

    private final Count count = new Count();
    private final Engine engine =
        new Engine(
            0,
            new NoPeers(new LocalDoorbell()),
            1 << 20,
            new IdleStrategy(0, 1_000),
            _ -> {},
            CallSiteLocator.BY_STACK,
            ThreadScheduler.SYSTEM);

    public ThreadsOfASharedEngineWakeEachOther() {
      engine.enableThreads(() -> true);
    }

    @Actor
    public void first(III_Result result) {
      int[] number = {0};
      for (int round = 0; round < ROUNDS; round++) {
        send(number, 0);
        receive(number, 1);
      }
      result.r1 = number[0];
    }

    @Actor
    public void second(III_Result result) {
      int[] number = {0};
      for (int round = 0; round < ROUNDS; round++) {
        receive(number, 0);
        result.r2 = number[0];
        send(number, 1);
      }
    }

    @Arbiter
    public void close(III_Result result) {
      result.r3 = count.value;
      engine.close("the test is over");
    }

    /** Synchronous, so that it takes the progress loop to deliver it. */
    private void send(int[] number, int tag) {
      number[0]++;
      Operation send = engine.send(null, 0, Envelope.of(0, tag), 0, Memory.wrap(number), 4, true);
      engine.run(_ -> count.add());
      engine.await(send);
      engine.release(send);
    }

    private void receive(int[] number, int tag) {
      Operation receive = engine.receive(0, Envelope.of(0, tag), 0, Memory.wrap(number), 4);
      engine.await(receive);
      engine.release(receive);
    }
  }

  private record NoPeers(Doorbell doorbell) implements FabricRouter {
    @Override
    public List<Fabric> fabrics() {
      return List.of();
    }

    @Override
    public Route route(int peer) {
      throw new AssertionError("there is no other rank");
    }

    @Override
    public String describe(int peer) {
      return "rank " + peer;
    }

    @Override
    public PeerStatus status(int peer) {
      return PeerStatus.SAME_JOB;
    }

    @Override
    public void closeRequested(int peer) {
      throw new AssertionError("there is no remote job");
    }
  }
}
