package dev.muster.fabric.shm;

import static dev.muster.fabric.shm.Inbox.INT;
import static dev.muster.fabric.shm.Inbox.LONG;

import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import dev.muster.os.CrossMemoryAttach;
import org.jspecify.annotations.Nullable;

/**
 * Writes frames into a peer's inbox. A long frame goes in fragments, so the peer copies some out
 * while we copy more in.
 */
final class ShmLink implements Link {
  private static final int EAGER_LIMIT = 32 << 10;
  private static final int MIN_FRAGMENT = 4 << 10;
  private static final int MAX_FRAGMENT = 32 << 10;

  final Inbox inbox;

  /** Our index among the senders of that inbox. */
  private final int index;

  /** Where our ring begins in the inbox. It is 0 until the first send, which takes a ring. */
  private long ring;

  private boolean ownsRing;
  private int poolBytes;

  /** The owner's head when we last looked; reading it takes its cache line from the owner. */
  private long knownHead;

  private boolean blocked;

  /** The peer's process, while single copies work. It is looked up when one is first wanted. */
  private @Nullable CrossMemoryAttach process;

  private boolean processUnchecked;

  ShmLink(Inbox inbox, int index, boolean singleCopies) {
    this.processUnchecked = singleCopies;
    this.inbox = inbox;
    this.index = index;
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    if (ring == 0) {
      takeRing();
    }
    int fragment = fragment(payload.length());
    Outcome outcome = Outcome.BLOCKED;
    while (true) {
      int length = (int) Math.min(fragment, payload.remaining());
      boolean extended = payload.position() == 0 && (word2 != 0 || length < payload.length());
      int pooled = RingLayout.pooled(length, extended);
      long position = claim(pooled);
      if (blocked) {
        return outcome;
      }
      payload.read(inbox.memory, ring + RingPosition.payload(position, pooled, poolBytes), length);
      long slot = inbox.base + ring + RingLayout.slot(position);
      if (extended) {
        LONG.set(RawMemory.ALL, slot + RingLayout.WORD2, word2);
        LONG.set(RawMemory.ALL, slot + RingLayout.PAYLOAD_LENGTH, payload.length());
      }
      publish(slot, RingLayout.stamp(position, index, extended, length), word0, word1);
      if (payload.remaining() == 0) {
        return Outcome.SENT;
      }
      outcome = Outcome.PARTLY_SENT;
    }
  }

  @Override
  public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    if (length > MIN_FRAGMENT || ring == 0) {
      return false;
    }
    int pooled = RingLayout.pooled((int) length, false);
    long position = claim(pooled);
    if (blocked) {
      return false;
    }
    Memory.copy(
        payload,
        offset,
        inbox.memory,
        ring + RingPosition.payload(position, pooled, poolBytes),
        length);
    publish(
        inbox.base + ring + RingLayout.slot(position),
        RingLayout.stamp(position, index, false, (int) length),
        word0,
        word1);
    return true;
  }

  private void takeRing() {
    int taken = inbox.takeRing();
    ring = inbox.plan.offset(taken);
    poolBytes = inbox.plan.poolBytes(taken);
    ownsRing = taken > 0;
  }

  private int fragment(long payloadLength) {
    return Math.clamp(
        payloadLength / 4 & -MIN_FRAGMENT, MIN_FRAGMENT, Math.min(MAX_FRAGMENT, poolBytes / 4));
  }

  /**
   * Claims room for a fragment, and returns its position. If there is no room, it sets {@link
   * #blocked}.
   */
  private long claim(int pooled) {
    long address = inbox.base + ring + RingLayout.TAIL;
    if (!ownsRing) {
      return claimShared(address, pooled);
    }
    long tail = (long) LONG.get(RawMemory.ALL, address);
    long claimed = RingPosition.after(tail, pooled, poolBytes);
    blocked = !hasRoom(claimed);
    if (!blocked) {
      LONG.setOpaque(RawMemory.ALL, address, claimed);
    }
    return tail;
  }

  private long claimShared(long address, int pooled) {
    while (true) {
      long tail = (long) LONG.getVolatile(RawMemory.ALL, address);
      long claimed = RingPosition.after(tail, pooled, poolBytes);
      blocked = !hasRoom(claimed);
      // If there seems to be no room, the head may have passed the tail that we read.
      if (blocked
          ? tail == (long) LONG.getVolatile(RawMemory.ALL, address)
          : LONG.compareAndSet(RawMemory.ALL, address, tail, claimed)) {
        return tail;
      }
    }
  }

  /**
   * The slot is written last and at once, as the owner's polling keeps taking its cache line away.
   */
  private void publish(long slot, long stamp, long word0, long word1) {
    LONG.set(RawMemory.ALL, slot + RingLayout.WORD0, word0);
    LONG.set(RawMemory.ALL, slot + RingLayout.WORD1, word1);
    LONG.setRelease(RawMemory.ALL, slot + RingLayout.STAMP, stamp);
    // This rings the owner's doorbell. No fence is needed before it: an owner that is about to
    // sleep looks at the ring's tail once more, and sees our claim there. See Inbox.sleep.
    inbox.ring();
  }

  private boolean hasRoom(long claimed) {
    if (RingPosition.fits(knownHead, claimed, poolBytes)) {
      return true;
    }
    knownHead = (long) LONG.getVolatile(inbox.segment, ring + RingLayout.HEAD);
    return RingPosition.fits(knownHead, claimed, poolBytes);
  }

  /** If the last send found no room, asks the owner to ring us when it has made some. */
  void askForRoom() {
    if (blocked) {
      INT.setVolatile(inbox.segment, InboxLayout.senderFlag(index), InboxLayout.WANTS_ROOM);
      INT.setVolatile(inbox.segment, InboxLayout.ROOM_WANTED, 1);
    }
  }

  @Override
  public int eagerLimit() {
    return EAGER_LIMIT;
  }

  @Override
  public boolean prefersSingleCopy(long length) {
    if (length <= EAGER_LIMIT) {
      return false;
    }
    if (processUnchecked) {
      processUnchecked = false;
      process = inbox.owner();
    }
    return process != null;
  }

  @Override
  public boolean pull(long theirs, long ours, long length) {
    return process != null && worked(process.read(theirs, ours, pulled(length)));
  }

  @Override
  public boolean push(long theirs, long ours, long length) {
    long start = pulled(length);
    return process != null && worked(process.write(theirs + start, ours + start, length - start));
  }

  private static long pulled(long length) {
    return length / 2;
  }

  private boolean worked(boolean copied) {
    if (!copied) {
      process = null;
    }
    return copied;
  }
}
