package dev.muster.fabric.shm;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.fabric.Doorbell;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import dev.muster.os.CrossMemoryAttach;
import dev.muster.os.Futex;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The shared memory through which one rank, its owner, receives. The owner and each sender map it.
 * It also serves as the owner's doorbell.
 */
final class Inbox implements Doorbell {
  static final VarHandle LONG = JAVA_LONG.varHandle();
  static final VarHandle INT = JAVA_INT.varHandle();

  final MemorySegment segment;
  final Memory memory;
  final InboxPlan plan;

  /**
   * The address of the mapping, for raw access. The mapping lasts while this object is reachable,
   * as it is through the engine.
   */
  final long base;

  private volatile int claimsWhenArmed;

  Inbox(MemorySegment segment) {
    this.segment = segment;
    this.base = segment.address();
    this.memory = Memory.of(segment);
    this.plan =
        new InboxPlan(
            segment.get(JAVA_INT, InboxLayout.PLAN), segment.get(JAVA_INT, InboxLayout.PLAN + 4));
  }

  /** Called by the owner, to publish what senders need to read and write its process's memory. */
  void allowSingleCopies() {
    long token = segment.get(JAVA_LONG, InboxLayout.TOKEN);
    segment.set(
        JAVA_LONG,
        InboxLayout.PRIVATE_TOKEN,
        Arena.global().allocateFrom(JAVA_LONG, token).address());
    segment.set(JAVA_LONG, InboxLayout.PID, ProcessHandle.current().pid());
  }

  /**
   * Returns the owner's process, if we may read its memory. The token is read from it first, as the
   * pid may mean another process in our pid namespace.
   */
  @Nullable CrossMemoryAttach owner() {
    long pid = segment.get(JAVA_LONG, InboxLayout.PID);
    CrossMemoryAttach process = new CrossMemoryAttach(pid);
    return pid != 0
            && process.holds(
                segment.get(JAVA_LONG, InboxLayout.PRIVATE_TOKEN),
                segment.get(JAVA_LONG, InboxLayout.TOKEN))
        ? process
        : null;
  }

  /**
   * Returns the ring that a sender is to write to from now on: a private one while any are left,
   * and otherwise the shared one.
   */
  int takeRing() {
    int taken = (int) INT.getAndAdd(segment, InboxLayout.PRIVATE_RINGS_WANTED, 1) + 1;
    return taken <= plan.privateRings() ? taken : 0;
  }

  /** How many rings, from the first on, may be in use. */
  int ringsTaken() {
    return 1
        + Math.min(
            plan.privateRings(),
            (int) INT.getVolatile(RawMemory.ALL, base + InboxLayout.PRIVATE_RINGS_WANTED));
  }

  /** How many slots senders have ever claimed. It wraps around. */
  int claims() {
    int claims = 0;
    for (int ring = ringsTaken() - 1; ring >= 0; ring--) {
      claims +=
          RingPosition.slots((long) LONG.getVolatile(segment, plan.offset(ring) + RingLayout.TAIL));
    }
    return claims;
  }

  @Override
  public void arm() {
    INT.setVolatile(segment, InboxLayout.SLEEPING, 1);
    claimsWhenArmed = claims();
  }

  /**
   * The writer of a private ring reads our flag with no fence before it, so it may miss the flag
   * while its claim is still on the way to memory. After a short first sleep, that claim has long
   * arrived.
   */
  @Override
  public void sleep(long maxNanos) {
    if (Futex.awaitBriefly(base + InboxLayout.SLEEPING, 1) && claims() == claimsWhenArmed) {
      Futex.await(base + InboxLayout.SLEEPING, 1, maxNanos);
    }
  }

  @Override
  public void disarm() {
    INT.setRelease(segment, InboxLayout.SLEEPING, 0);
  }

  @Override
  public void ring() {
    if (clearFlag(InboxLayout.SLEEPING)) {
      Futex.wake(base + InboxLayout.SLEEPING);
    }
  }

  /** Clears a flag, and returns whether it was set. A clear flag's cache line stays shared. */
  boolean clearFlag(long flag) {
    return (int) INT.getVolatile(RawMemory.ALL, base + flag) != 0
        && (int) INT.getAndSet(segment, flag, 0) != 0;
  }
}
