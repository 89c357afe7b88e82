package dev.muster.engine.progress;

import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.protocol.Protocol;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * The progress loop, which polls the fabrics, sends the queued frames and advances the tasks, all
 * on the calling thread. A program with one thread also waits here.
 */
@SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
public final class ProgressLoop {
  /** A rank makes progress at least once in two of these periods, whatever its program does. */
  static final long PERIOD_NANOS = 200_000_000;

  /** Reading the clock costs as much as several polls of shared memory. */
  private static final int POLLS_PER_CLOCK_READ = 32;

  /** Bounds a call that must not wait, however fast its peers send. */
  private static final int MAX_DRAIN_STEPS = 1024;

  /** How long progress in the background polls for more, once something has arrived. */
  private static final long LINGER_NANOS = 1_000_000;

  private final Protocol protocol;
  private final TaskQueue tasks;
  private Fabric[] fabrics;

  // ProgressLock waits by the same means.
  final ThreadScheduler scheduler;
  final Doorbell doorbell;
  final IdleStrategy idleStrategy;
  final WaitMonitor waitMonitor;
  final EarlyFinalizeDetector earlyFinalize;

  public ProgressLoop(
      Protocol protocol,
      FabricRouter router,
      IdleStrategy idleStrategy,
      CallSiteLocator locator,
      ThreadScheduler scheduler) {
    this.protocol = protocol;
    this.tasks = new TaskQueue(protocol);
    this.fabrics = router.fabrics().toArray(new Fabric[0]);
    this.scheduler = scheduler;
    this.doorbell = router.doorbell();
    this.idleStrategy = idleStrategy;
    this.waitMonitor = new WaitMonitor(doorbell, locator);
    this.earlyFinalize = new EarlyFinalizeDetector(protocol.finalizedPeers(), locator);
  }

  public WaitMonitor waitMonitor() {
    return waitMonitor;
  }

  /**
   * Advances a task for the first time. From then on the loop advances it as its transfers
   * complete.
   */
  public void start(Task task) {
    tasks.start(task);
  }

  /** Has a task advanced soon. Any thread may call this, also from outside the engine. */
  public void wake(Task task) {
    tasks.addFromOutside(task);
    doorbell.ring();
  }

  /** Fails the next step with this cause. Any thread may call this. */
  public void interrupt(Diagnosis cause) {
    wake(new FailingTask(cause));
  }

  /** The diagnosis of an unexpected exception on a background thread. */
  static Diagnosis failure(Throwable cause) {
    return new Diagnosis("ProgressFailed", "The progress thread ended: " + cause, "");
  }

  public void add(Fabric fabric) {
    fabrics = Arrays.copyOf(fabrics, fabrics.length + 1);
    fabrics[fabrics.length - 1] = fabric;
  }

  /** Stops polling the fabric that was added last. */
  public void removeLast() {
    fabrics = Arrays.copyOf(fabrics, fabrics.length - 1);
  }

  /** Takes in what has arrived, and sends what there is room for. */
  public void drain() {
    drain(false);
  }

  /** Returns whether any step did something. */
  private boolean drain(boolean programRunning) {
    int steps = 0;
    while (steps < MAX_DRAIN_STEPS && step(programRunning)) {
      steps++;
    }
    return steps > 0;
  }

  /**
   * As {@link #drain}, while the program makes no MPI call. If anything has arrived, it polls a
   * little longer, unless the program comes back.
   */
  void drainInBackground(BooleanSupplier programOutsideMpi) {
    if (!drain(true)) {
      return;
    }
    long movedAt = scheduler.nanoTime();
    while (programOutsideMpi.getAsBoolean() && scheduler.nanoTime() - movedAt < LINGER_NANOS) {
      if (step(true)) {
        movedAt = scheduler.nanoTime();
      } else {
        Thread.yield();
      }
    }
  }

  /** Spins, yields and sleeps, as the {@link IdleStrategy} says, until the condition is met. */
  void await(WaitCondition condition) {
    while (!condition.isMet()) {
      awaitStep(condition);
    }
  }

  /** Returns once a step has done something. */
  private void awaitStep(WaitCondition condition) {
    int polls = idleStrategy.spinNanos() > 0 ? POLLS_PER_CLOCK_READ : 1;
    if (spin(polls)) {
      return;
    }
    long since = scheduler.nanoTime();
    for (long idle = 0; ; idle = scheduler.nanoTime() - since) {
      if (idle < idleStrategy.spinNanos()) {
        if (spin(polls)) {
          return;
        }
      } else if (idle < idleStrategy.spinNanos() + idleStrategy.yieldNanos()) {
        Thread.yield();
        if (step()) {
          return;
        }
      } else {
        sleepUntilStep(condition, since);
        return;
      }
    }
  }

  private void sleepUntilStep(WaitCondition condition, long idleSince) {
    try {
      boolean moved;
      do {
        long framesBefore = finalizeFrames();
        moved = stepOrSleep(condition, idleSince) && framesBefore == finalizeFrames();
      } while (!moved && !condition.isMet());
    } finally {
      waitMonitor.markBusy();
    }
  }

  private boolean spin(int polls) {
    for (int i = 0; i < polls; i++) {
      if (step()) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  private boolean stepOrSleep(WaitCondition condition, long idleSince) {
    long idle = scheduler.nanoTime() - idleSince;
    doorbell.arm();
    try {
      boolean quiet = prepareToSleep();
      if (step() || earlyFinalize.check(condition, Thread.currentThread(), idle, false)) {
        return true;
      }
      waitMonitor.beforeSleep(condition, Thread.currentThread(), idleSince);
      if (quiet) {
        doorbell.sleep(EarlyFinalizeDetector.untilNextCheck(idle));
      } else {
        Thread.yield();
      }
    } finally {
      doorbell.disarm();
    }
    return step();
  }

  /** Counts the frames that ask or tell about Finalize, which do not end a long wait. */
  long finalizeFrames() {
    return protocol.finalizedPeers().frames();
  }

  /** Has every fabric ring the armed doorbell, and returns whether all will. */
  boolean prepareToSleep() {
    boolean quiet = true;
    for (Fabric fabric : fabrics) {
      quiet &= fabric.prepareToSleep();
    }
    return quiet;
  }

  /** Goes round the loop once, and returns whether anything happened. */
  private boolean step() {
    return step(false);
  }

  /** As {@link #step()}. {@link TaskQueue#advance} explains the argument. */
  boolean step(boolean programRunning) {
    boolean moved = false;
    for (Fabric fabric : fabrics) {
      moved |= fabric.poll(protocol);
    }
    moved |= protocol.flush();
    moved |= tasks.advance(programRunning);
    return moved;
  }
}
