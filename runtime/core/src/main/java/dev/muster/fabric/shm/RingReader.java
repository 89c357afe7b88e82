package dev.muster.fabric.shm;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.NextFrame;
import dev.muster.memory.Cursor;
import dev.muster.memory.RawMemory;
import org.jspecify.annotations.Nullable;

/** Reads one ring of this rank's inbox, and joins its fragments into frames. */
final class RingReader extends NextFrame {
  /** A sender that copies for this many polls may have lost its CPU, perhaps to this rank. */
  private static final int POLLS_BEFORE_YIELD = 1024;

  private final Inbox inbox;
  private final long ring;
  private final int poolBytes;
  private final Sender[] senders;
  final Runnable madeRoom;
  private final boolean isPrivate;

  /** The ring's address. Its positions are kept in it, as C may read it too. */
  private final long address;

  /** The position of the slot that it last looked at. */
  private long head;

  /** The address of the slot after the head. */
  private long slot;

  /** How many bytes of the pool that slot's fragment takes, once it is described. */
  private int pooled;

  private boolean poolIsMapped;

  /** A rank that writes to the inbox, and the state of the frame that is arriving from it. */
  static final class Sender {
    final int rank;
    private @Nullable Cursor payload;
    private long remaining;

    /** The ring that it writes to, once a frame has come from it. */
    @Nullable RingReader ring;

    Sender(int rank) {
      this.rank = rank;
    }
  }

  /**
   * Creates the reader of the ring with this index.
   *
   * @param senders in the order in which they attached to the inbox
   * @param madeRoom is run whenever the ring has more room
   */
  RingReader(Inbox inbox, int index, Sender[] senders, Runnable madeRoom) {
    this.inbox = inbox;
    this.ring = inbox.plan.offset(index);
    this.poolBytes = inbox.plan.poolBytes(index);
    this.senders = senders;
    this.madeRoom = madeRoom;
    this.memory = inbox.memory;
    this.isPrivate = index > 0;
    this.address = inbox.base + ring;
  }

  /** Returns its address if it has one sender, and otherwise 0. */
  long privateAddress() {
    return isPrivate ? address : 0;
  }

  long roomWantedAddress() {
    return inbox.base + InboxLayout.ROOM_WANTED;
  }

  /** Finds the next slot, and returns its stamp. */
  private long nextStamp() {
    head = RawMemory.getLong(address + RingLayout.CONSUMED);
    slot = address + RingLayout.slot(head);
    return RawMemory.getLongVolatile(slot + RingLayout.STAMP);
  }

  /** How many slots it has ever read. It wraps around. */
  int consumed() {
    return RingPosition.slots(RawMemory.getLong(address + RingLayout.CONSUMED));
  }

  /**
   * Reads at most one fragment, so that a receive returns without waiting for the next slot's cache
   * line.
   */
  boolean poll(FrameSink sink) {
    long stamp = nextStamp();
    return RingLayout.follows(stamp, head) && read(stamp, sink);
  }

  private boolean read(long stamp, FrameSink sink) {
    Sender sender = senders[RingLayout.sender(stamp)];
    boolean extended = RingLayout.isExtended(stamp);
    describe(stamp);
    if (written < length && RawMemory.getLongVolatile(slot + RingLayout.WRITTEN) < length) {
      return false;
    }
    if (sender.ring == null) {
      sender.ring = this;
    }
    if (sender.payload == null && !extended) {
      sink.accept(sender.rank, word0, word1, memory, offset, length);
    } else {
      reassemble(sender, offset, length, sink);
    }
    consume();
    return true;
  }

  private void describe(long stamp) {
    boolean extended = RingLayout.isExtended(stamp);
    word0 = word(RingLayout.WORD0);
    word1 = word(RingLayout.WORD1);
    length = RingLayout.length(stamp);
    pooled = RingLayout.pooled(length, extended);
    offset = pooled == 0 ? slot - inbox.base + RingLayout.INLINE : findInPool();
    written = extended || length <= RingLayout.CHUNK_BYTES ? length : 0;
  }

  private long findInPool() {
    if (!poolIsMapped) {
      poolIsMapped = true;
      inbox.populate(ring + RingLayout.POOL, poolBytes);
    }
    return ring + RingPosition.payload(head, pooled, poolBytes);
  }

  @Override
  public boolean arrives(int peer, int polls) {
    long stamp = nextStamp();
    for (int left = polls; !RingLayout.follows(stamp, head); left--) {
      if (left == 0) {
        return false;
      }
      Thread.onSpinWait();
      stamp = RawMemory.getLongVolatile(slot + RingLayout.STAMP);
    }
    Sender sender = senders[RingLayout.sender(stamp)];
    if (sender.rank != peer || sender.payload != null || RingLayout.isExtended(stamp)) {
      return false;
    }
    describe(stamp);
    return true;
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  public int awaitMoreThan(int bytes) {
    for (int polls = 0; ; polls++) {
      int now = (int) RawMemory.getLongVolatile(slot + RingLayout.WRITTEN);
      if (now > bytes) {
        return now;
      }
      if (polls < POLLS_BEFORE_YIELD) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
    }
  }

  @Override
  public void consume() {
    head = pooled == 0 ? head + RingPosition.ONE_SLOT : RingPosition.after(head, pooled, poolBytes);
    RawMemory.setLong(address + RingLayout.CONSUMED, head);
    // The head that senders see lags, since moving it takes a fence.
    if (RingPosition.isWorthPublishing(
        RawMemory.getLong(address + RingLayout.HEAD), head, poolBytes)) {
      publishHead();
    }
  }

  private void reassemble(Sender sender, long fragment, int length, FrameSink sink) {
    Cursor payload = sender.payload;
    if (payload == null) {
      sender.remaining = word(RingLayout.PAYLOAD_LENGTH);
      payload = sink.begin(sender.rank, word0, word1, word(RingLayout.WORD2), sender.remaining);
    }
    payload.write(inbox.memory, fragment, length);
    sender.remaining -= length;
    sender.payload = sender.remaining > 0 ? payload : null;
    RawMemory.setLong(address + RingLayout.WITHIN_FRAME, sender.remaining > 0 ? 1 : 0);
    if (sender.remaining == 0) {
      sink.end(sender.rank);
    }
  }

  private void publishHead() {
    // Volatile: a sender that asks for room and then reads the head must see it, or be seen.
    RawMemory.setLongVolatile(address + RingLayout.HEAD, head);
    madeRoom.run();
  }

  private long word(long offset) {
    return RawMemory.getLong(slot + offset);
  }
}
