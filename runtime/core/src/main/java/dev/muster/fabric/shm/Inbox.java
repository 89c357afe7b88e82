package dev.muster.fabric.shm;

import dev.muster.fabric.Doorbell;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import dev.muster.os.CrossMemoryAttach;
import dev.muster.os.Futex;
import dev.muster.os.Libc;
import dev.muster.os.Pages;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The shared memory through which one rank, its owner, receives. The owner and each sender map it.
 * It also serves as the owner's doorbell.
 */
final class Inbox implements Doorbell {

  final Memory memory;
  final InboxPlan plan;

  /**
   * The address of the mapping, for raw access. The mapping lasts while this object is reachable,
   * as it is through the engine.
   */
  final long base;

  private volatile int claimsWhenArmed;

  Inbox(MemorySegment segment) {
    this.base = segment.address();
    this.memory = Memory.of(segment);
    this.plan =
        new InboxPlan(
            RawMemory.getInt(base + InboxLayout.PLAN),
            RawMemory.getInt(base + InboxLayout.PLAN + 4));
  }

  /** Called by the owner, to publish what senders need to read and write its process's memory. */
  void allowSingleCopies() {
    long token = RawMemory.getLong(base + InboxLayout.TOKEN);
    long copy = Arena.global().allocate(Long.BYTES, Long.BYTES).address();
    RawMemory.setLong(copy, token);
    RawMemory.setLong(base + InboxLayout.PRIVATE_TOKEN, copy);
    RawMemory.setLong(base + InboxLayout.PID, Libc.call("getpid"));
  }

  /**
   * Returns the owner's process, if we may read its memory. The token is read from it first, as the
   * pid may mean another process in our pid namespace.
   */
  @Nullable CrossMemoryAttach owner() {
    long pid = RawMemory.getLong(base + InboxLayout.PID);
    CrossMemoryAttach process = new CrossMemoryAttach(pid);
    return pid != 0
            && process.holds(
                RawMemory.getLong(base + InboxLayout.PRIVATE_TOKEN),
                RawMemory.getLong(base + InboxLayout.TOKEN))
        ? process
        : null;
  }

  /**
   * Returns the ring that a sender is to write to from now on: a private one while any are left,
   * and otherwise the shared one.
   */
  int takeRing() {
    int taken = RawMemory.getAndAddInt(base + InboxLayout.PRIVATE_RINGS_WANTED, 1) + 1;
    return taken <= plan.privateRings() ? taken : 0;
  }

  /** Maps some pages all at once, which costs far less than a page fault for each. */
  void populate(long offset, long bytes) {
    Pages.populate(base + offset, bytes);
  }

  /** How many rings, from the first on, may be in use. */
  int ringsTaken() {
    return 1
        + Math.min(
            plan.privateRings(), RawMemory.getIntVolatile(base + InboxLayout.PRIVATE_RINGS_WANTED));
  }

  /** How many slots senders have ever claimed. It wraps around. */
  int claims() {
    int claims = 0;
    for (int ring = ringsTaken() - 1; ring >= 0; ring--) {
      claims +=
          RingPosition.slots(RawMemory.getLongVolatile(base + plan.offset(ring) + RingLayout.TAIL));
    }
    return claims;
  }

  @Override
  public void arm() {
    RawMemory.setIntVolatile(base + InboxLayout.SLEEPING, 1);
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
    RawMemory.setIntVolatile(base + InboxLayout.SLEEPING, 0);
  }

  @Override
  public void ring() {
    if (RawMemory.getIntVolatile(base + InboxLayout.SLEEPING) != 0) {
      wake();
    }
  }

  private void wake() {
    if (clearFlag(InboxLayout.SLEEPING)) {
      Futex.wake(base + InboxLayout.SLEEPING);
    }
  }

  /** Clears a flag, and returns whether it was set. A clear flag's cache line stays shared. */
  boolean clearFlag(long flag) {
    return RawMemory.getIntVolatile(base + flag) != 0
        && RawMemory.getAndSetInt(base + flag, 0) != 0;
  }
}
