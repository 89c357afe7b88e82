package dev.muster.engine;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Locator;
import dev.muster.fabric.Doorbell;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.Network;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** The progress loop, which runs on the calling thread, and the wait of a lone caller. */
@SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
final class Progress {
  /** A rank makes progress at least once in twice this time, whatever its program does. */
  static final long PERIOD_NANOS = 200_000_000;

  /** Polls between looks at the clock, which costs as much as several polls of shared memory. */
  private static final int POLLS_PER_TICK = 32;

  /** Bounds a call that must not wait, however fast its peers send. */
  private static final int MAX_DRAIN_STEPS = 1024;

  /** How long a rank that is away from MPI polls for more, once something has come. */
  private static final long LINGER_NANOS = 1_000_000;

  private final Protocol protocol;
  private final Tasks tasks;
  private Fabric[] fabrics;

  // A Crowd waits by the same means.
  final Scheduler scheduler;
  final Doorbell doorbell;
  final Patience patience;
  final Lookout lookout;
  final LongWaits longWaits;

  Progress(
      Protocol protocol, Network network, Patience patience, Locator locator, Scheduler scheduler) {
    this.protocol = protocol;
    this.tasks = new Tasks(protocol);
    this.fabrics = network.fabrics().toArray(new Fabric[0]);
    this.scheduler = scheduler;
    this.doorbell = network.doorbell();
    this.patience = patience;
    this.lookout = new Lookout(doorbell, locator);
    this.longWaits = new LongWaits(protocol.finalizedPeers(), locator);
  }

  Lookout lookout() {
    return lookout;
  }

  /** Advances a task for the first time, and keeps advancing it as its transfers complete. */
  void start(Task task) {
    tasks.start(task);
  }

  /** Has a task advanced soon. Any thread may call this, also from outside the engine. */
  void wake(Task task) {
    tasks.addFromOutside(task);
    doorbell.ring();
  }

  /** Fails the next step with this cause. Any thread may call this. */
  void interrupt(Diagnosis cause) {
    wake(new Interruption(cause));
  }

  /** For a fault of ours on a background thread. */
  static Diagnosis failure(Throwable cause) {
    return new Diagnosis("ProgressFailed", "The progress thread ended: " + cause, "");
  }

  void add(Fabric fabric) {
    fabrics = Arrays.copyOf(fabrics, fabrics.length + 1);
    fabrics[fabrics.length - 1] = fabric;
  }

  /** Takes in what has arrived, and sends what there is room for. */
  void drain() {
    drain(false);
  }

  /** Returns whether any step did something. */
  private boolean drain(boolean programAway) {
    int steps = 0;
    while (steps < MAX_DRAIN_STEPS && step(programAway)) {
      steps++;
    }
    return steps > 0;
  }

  /** As {@link #drain}, for a program that has not asked for it. It goes on while that is away. */
  void drainUnasked(BooleanSupplier away) {
    if (!drain(true)) {
      return;
    }
    long movedAt = scheduler.nanoTime();
    while (away.getAsBoolean() && scheduler.nanoTime() - movedAt < LINGER_NANOS) {
      if (step(true)) {
        movedAt = scheduler.nanoTime();
      } else {
        Thread.yield();
      }
    }
  }

  void await(Condition condition) {
    while (!condition.isMet()) {
      awaitStep(condition);
    }
  }

  /** Returns once a step has done something. */
  private void awaitStep(Condition condition) {
    int polls = patience.spinNanos() > 0 ? POLLS_PER_TICK : 1;
    if (spin(polls)) {
      return;
    }
    long since = scheduler.nanoTime();
    for (long idle = 0; ; idle = scheduler.nanoTime() - since) {
      if (idle < patience.spinNanos()) {
        if (spin(polls)) {
          return;
        }
      } else if (idle < patience.spinNanos() + patience.yieldNanos()) {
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

  private void sleepUntilStep(Condition condition, long idleSince) {
    try {
      boolean moved;
      do {
        long inquiries = inquiries();
        moved = stepOrSleep(condition, idleSince) && inquiries == inquiries();
      } while (!moved && !condition.isMet());
    } finally {
      lookout.awake();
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

  private boolean stepOrSleep(Condition condition, long idleSince) {
    long idle = scheduler.nanoTime() - idleSince;
    doorbell.arm();
    try {
      boolean quiet = prepareToSleep();
      if (step() || longWaits.check(condition, Thread.currentThread(), idle, false)) {
        return true;
      }
      lookout.beforeSleep(condition, Thread.currentThread(), idleSince);
      if (quiet) {
        doorbell.sleep(LongWaits.untilNextCheck(idle));
      } else {
        Thread.yield();
      }
    } finally {
      doorbell.disarm();
    }
    return step();
  }

  /** See {@link FinalizedPeers#frames}. */
  long inquiries() {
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

  /** See {@link Tasks#advance}. */
  boolean step(boolean programAway) {
    boolean moved = false;
    for (Fabric fabric : fabrics) {
      moved |= fabric.poll(protocol);
    }
    moved |= protocol.flush();
    moved |= tasks.advance(programAway);
    return moved;
  }
}
