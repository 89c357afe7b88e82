package dev.muster.simulation;

import dev.muster.engine.progress.ThreadScheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Runs threads one at a time, on a clock of its own. A seed decides which goes on at each lock,
 * poll and sleep, so a seed repeats its run exactly.
 */
final class SeededScheduler implements ThreadScheduler {
  static final long NEVER = Long.MAX_VALUE;

  private static final long MAX_STEPS = 20_000_000;
  private static final long MAX_NANOS = 600_000_000_000L;

  /** Unwinds the threads that are left when the run is over. */
  private static final class Ended extends Error {
    private static final long serialVersionUID = 1;
  }

  private static final class ScheduledThread {
    final Semaphore turn = new Semaphore(0);
    boolean daemon;
    Thread thread;
    BooleanSupplier ready = () -> true;
    long deadline = NEVER;
    int weight = 1;
  }

  private final SplittableRandom random;
  private final List<ScheduledThread> threads = new ArrayList<>();
  private final CompletableFuture<Void> outcome = new CompletableFuture<>();
  private final int stepsPerSwitch;
  private ScheduledThread running;
  private long now;
  private long steps;
  private long trace;

  SeededScheduler(SplittableRandom random) {
    this.random = random;
    this.stepsPerSwitch = 1 << random.nextInt(1, 6);
  }

  /** Runs until all threads but the engines' have ended, and throws the first failure of any. */
  void run(Runnable first) {
    running = add("first", first, false);
    running.turn.release();
    try {
      outcome.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new AssertionError(e.getCause().getMessage(), e.getCause());
    }
  }

  /** A digest of which thread ran when. */
  long trace() {
    return trace;
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public ReentrantLock newLock() {
    return new SeededLock(this);
  }

  @Override
  public void start(String name, Runnable work) {
    add(name, work, true);
  }

  /** Starts a thread of the program's, and returns whether it has ended. */
  BooleanSupplier fork(String name, Runnable work) {
    ScheduledThread scheduled = add(name, work, false);
    return () -> !threads.contains(scheduled);
  }

  private ScheduledThread add(String name, Runnable work, boolean daemon) {
    ScheduledThread scheduled = new ScheduledThread();
    scheduled.daemon = daemon;
    threads.add(scheduled);
    scheduled.thread = Thread.ofVirtual().name(name).start(() -> runThread(scheduled, work));
    return scheduled;
  }

  private void runThread(ScheduledThread scheduled, Runnable work) {
    try {
      awaitTurn(scheduled);
      work.run();
      if (!outcome.isDone()) {
        threads.remove(scheduled);
        if (threads.stream().allMatch(other -> other.daemon)) {
          end(null);
        } else {
          switchThread();
        }
      }
    } catch (Throwable failure) {
      end(failure);
    }
  }

  private void end(Throwable failure) {
    if (failure == null ? outcome.complete(null) : outcome.completeExceptionally(failure)) {
      threads.forEach(scheduled -> scheduled.turn.release());
    }
  }

  boolean hasEnded() {
    return outcome.isDone();
  }

  /** Lets time pass, and now and then another thread run. */
  void step() {
    if (outcome.isDone()) {
      throw new Ended();
    }
    now += random.nextInt(10_000);
    if (random.nextInt(stepsPerSwitch) == 0) {
      await(() -> true, NEVER);
    }
  }

  void sleep(long nanos) {
    await(() -> false, nanos);
  }

  /** Lets others run until something holds, or for a time at most. */
  void await(BooleanSupplier ready, long maxNanos) {
    if (outcome.isDone()) {
      throw new Ended();
    }
    ScheduledThread self = running;
    self.ready = ready;
    self.deadline = maxNanos == NEVER ? NEVER : now + maxNanos;
    switchThread();
    awaitTurn(self);
  }

  private void awaitTurn(ScheduledThread scheduled) {
    scheduled.turn.acquireUninterruptibly();
    if (outcome.isDone()) {
      throw new Ended();
    }
  }

  private void switchThread() {
    ScheduledThread next = pick();
    if (next == null) {
      now = threads.stream().mapToLong(scheduled -> scheduled.deadline).min().orElseThrow();
      next = pick();
    }
    if (now > MAX_NANOS || ++steps > MAX_STEPS) {
      end(hang());
      return;
    }
    trace = 31 * trace + threads.indexOf(next) + now;
    running = next;
    next.turn.release();
  }

  /** Weights change now and then, so that one thread falls far behind the others for a while. */
  private ScheduledThread pick() {
    if (random.nextInt(50) == 0) {
      threads.get(random.nextInt(threads.size())).weight = 1 << random.nextInt(6);
    }
    ScheduledThread picked = null;
    int weights = 0;
    for (ScheduledThread scheduled : threads) {
      if (scheduled.deadline <= now || scheduled.ready.getAsBoolean()) {
        weights += scheduled.weight;
        picked = random.nextInt(weights) < scheduled.weight ? scheduled : picked;
      }
    }
    return picked;
  }

  private AssertionError hang() {
    AssertionError hang = new AssertionError("the job hangs");
    for (ScheduledThread scheduled : threads) {
      Throwable where = new Throwable(scheduled.thread.getName());
      where.setStackTrace(scheduled.thread.getStackTrace());
      hang.addSuppressed(where);
    }
    return hang;
  }
}
