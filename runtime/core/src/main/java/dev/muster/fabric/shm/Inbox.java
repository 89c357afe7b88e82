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

/** One rank's mapped inbox, as its owner or a neighbour sees it. It is its owner's doorbell. */
final class Inbox implements Doorbell {
  static final VarHandle LONG = JAVA_LONG.varHandle();
  static final VarHandle INT = JAVA_INT.varHandle();

  final MemorySegment segment;
  final Memory memory;
  final InboxPlan plan;

  /**
   * For {@link RawMemory#ALL}. The mapping lasts while this object is reachable, as it is through
   * the engine.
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

  /** Called by the owner, to tell neighbours its process. */
  void allowSingleCopies() {
    long token = segment.get(JAVA_LONG, InboxLayout.TOKEN);
    segment.set(
        JAVA_LONG,
        InboxLayout.PRIVATE_TOKEN,
        Arena.global().allocateFrom(JAVA_LONG, token).address());
    segment.set(JAVA_LONG, InboxLayout.PID, ProcessHandle.current().pid());
  }

  /** The owner's process, if we may read it. In another namespace, its pid means someone else. */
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

  /** The ring that a neighbour is to write to from now on: a lane, while there are any. */
  int takeRing() {
    int lane = (int) INT.getAndAdd(segment, InboxLayout.PRIVATE_RINGS_WANTED, 1) + 1;
    return lane <= plan.privateRings() ? lane : 0;
  }

  /** The rings that may be in use are the first so many. */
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
   * The writer of a lane looks at our flag with no fence before it, so it may miss the flag while
   * its claim is still on the way to memory. After a nap, that claim has long arrived.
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
