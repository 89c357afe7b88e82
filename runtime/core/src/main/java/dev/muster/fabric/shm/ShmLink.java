package dev.muster.fabric.shm;

import dev.muster.fabric.Link;
import dev.muster.fabric.NextFrame;
import dev.muster.fabric.PrivateRings;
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
  private static final int EAGER_LIMIT = 128 << 10;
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
  private boolean poolIsMapped;
  private final CopyCosts costs;

  /** The peer as a sender to this rank's own inbox. */
  RingReader.@Nullable Sender peer;

  /** The peer's process, while single copies work. It is looked up when one is first wanted. */
  private @Nullable CrossMemoryAttach process;

  private boolean processUnchecked;

  ShmLink(Inbox inbox, int index, boolean singleCopies) {
    this(inbox, index, singleCopies, new CopyCosts(CopyCosts.MESSAGES_PER_TRIAL));
  }

  ShmLink(Inbox inbox, int index, boolean singleCopies, CopyCosts costs) {
    this.costs = costs;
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
      long slot = inbox.base + ring + RingLayout.slot(position);
      long at = pooled == 0 ? slot - inbox.base + RingLayout.INLINE : findInPool(position, pooled);
      boolean isTimed =
          length == fragment && payload.length() > EAGER_LIMIT && payload.lastingAddress() != 0;
      long start = isTimed ? System.nanoTime() : 0;
      payload.read(inbox.memory, at, length);
      if (isTimed) {
        costs.copiedIntoRing(length, System.nanoTime() - start);
      }
      if (length > RingLayout.CHUNK_BYTES) {
        RawMemory.setLong(slot + RingLayout.WRITTEN, length);
      }
      if (extended) {
        RawMemory.setLong(slot + RingLayout.WORD2, word2);
        RawMemory.setLong(slot + RingLayout.PAYLOAD_LENGTH, payload.length());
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
    if (length > EAGER_LIMIT || length > poolBytes >> 1 || ring == 0) {
      return false;
    }
    int pooled = RingLayout.pooled((int) length, false);
    long position = claim(pooled);
    if (blocked) {
      return false;
    }
    long slot = inbox.base + ring + RingLayout.slot(position);
    long stamp = RingLayout.stamp(position, index, false, (int) length);
    long at = pooled == 0 ? slot - inbox.base + RingLayout.INLINE : findInPool(position, pooled);
    if (length <= RingLayout.CHUNK_BYTES) {
      Memory.copy(payload, offset, inbox.memory, at, length);
      publish(slot, stamp, word0, word1);
    } else {
      RawMemory.setLong(slot + RingLayout.WRITTEN, 0);
      publish(slot, stamp, word0, word1);
      copyInChunks(payload, offset, at, length, slot);
    }
    return true;
  }

  /** The owner does not sleep while a slot is claimed and unread, so this need not ring. */
  private void copyInChunks(Memory payload, long offset, long at, long length, long slot) {
    for (long done = 0; done < length; ) {
      long chunk = Math.min(RingLayout.CHUNK_BYTES, length - done);
      Memory.copy(payload, offset + done, inbox.memory, at + done, chunk);
      done += chunk;
      RawMemory.setLongRelease(slot + RingLayout.WRITTEN, done);
    }
  }

  private long findInPool(long position, int pooled) {
    if (!poolIsMapped) {
      poolIsMapped = true;
      inbox.populate(ring + RingLayout.POOL, poolBytes);
    }
    return ring + RingPosition.payload(position, pooled, poolBytes);
  }

  @Override
  public @Nullable NextFrame incoming() {
    return peer == null ? null : peer.ring;
  }

  @Override
  public PrivateRings privateRings() {
    RingReader reader = peer == null ? null : peer.ring;
    return new PrivateRings(
        ownsRing ? inbox.base + ring : 0,
        reader == null ? 0 : reader.privateAddress(),
        InboxPlan.PRIVATE_POOL_BYTES,
        RingLayout.senderBits(index),
        inbox.base + InboxLayout.SLEEPING,
        reader == null ? 0 : reader.roomWantedAddress(),
        reader == null ? null : reader.madeRoom);
  }

  private void takeRing() {
    int taken = inbox.takeRing();
    ring = inbox.plan.offset(taken);
    poolBytes = inbox.plan.poolBytes(taken);
    ownsRing = taken > 0;
    inbox.populate(ring, RingLayout.POOL);
  }

  private int fragment(long payloadLength) {
    long quarter = Math.max(MIN_FRAGMENT, payloadLength / 4 & -MIN_FRAGMENT);
    return (int) Math.min(quarter, Math.min(MAX_FRAGMENT, poolBytes / 4));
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
    long tail = RawMemory.getLong(address);
    long claimed =
        pooled == 0 ? tail + RingPosition.ONE_SLOT : RingPosition.after(tail, pooled, poolBytes);
    blocked = !hasRoom(claimed);
    if (!blocked) {
      RawMemory.setLongRelease(address, claimed);
    }
    return tail;
  }

  private long claimShared(long address, int pooled) {
    while (true) {
      long tail = RawMemory.getLongVolatile(address);
      long claimed = RingPosition.after(tail, pooled, poolBytes);
      blocked = !hasRoom(claimed);
      // If there seems to be no room, the head may have passed the tail that we read.
      if (blocked
          ? tail == RawMemory.getLongVolatile(address)
          : RawMemory.compareAndSetLong(address, tail, claimed)) {
        return tail;
      }
    }
  }

  /**
   * The slot is written last and at once, as the owner's polling keeps taking its cache line away.
   */
  private void publish(long slot, long stamp, long word0, long word1) {
    RawMemory.setLong(slot + RingLayout.WORD0, word0);
    RawMemory.setLong(slot + RingLayout.WORD1, word1);
    RawMemory.setLongRelease(slot + RingLayout.STAMP, stamp);
    // This rings the owner's doorbell. No fence is needed before it: an owner that is about to
    // sleep looks at the ring's tail once more, and sees our claim there. See Inbox.sleep.
    inbox.ring();
  }

  private boolean hasRoom(long claimed) {
    return RingPosition.fits(knownHead, claimed, poolBytes) || hasRoomNow(claimed);
  }

  private boolean hasRoomNow(long claimed) {
    knownHead = RawMemory.getLongVolatile(inbox.base + ring + RingLayout.HEAD);
    return RingPosition.fits(knownHead, claimed, poolBytes);
  }

  /** If the last send found no room, asks the owner to ring us when it has made some. */
  void askForRoom() {
    if (blocked) {
      RawMemory.setIntVolatile(inbox.base + InboxLayout.senderFlag(index), InboxLayout.WANTS_ROOM);
      RawMemory.setIntVolatile(inbox.base + InboxLayout.ROOM_WANTED, 1);
    }
  }

  @Override
  public int eagerLimit() {
    return EAGER_LIMIT;
  }

  @Override
  public boolean allowsSingleCopy(long length) {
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
  public boolean prefersSingleCopy() {
    return costs.chooseSingleCopy();
  }

  @Override
  public boolean pull(long theirs, long ours, long length) {
    return process != null && worked(process.read(theirs, ours, pulled(length)));
  }

  @Override
  public boolean push(long theirs, long ours, long length) {
    long start = pulled(length);
    long began = System.nanoTime();
    boolean copied =
        process != null && worked(process.write(theirs + start, ours + start, length - start));
    costs.copiedBetweenProcesses(length - start, System.nanoTime() - began);
    return copied;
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
