package dev.muster.fabric.shm;

import static dev.muster.fabric.shm.Inbox.LONG;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Cursor;
import dev.muster.memory.RawMemory;
import org.jspecify.annotations.Nullable;

/** Reads one ring of this rank's inbox, and joins its fragments into frames. */
final class RingReader {
  private final Inbox inbox;
  private final long ring;
  private final int poolBytes;
  private final Sender[] senders;
  private final Runnable madeRoom;
  private long head;

  /** The address of the slot after the head. */
  private long slot;

  /** The head as senders see it. It lags, since moving it takes a fence. */
  private long publishedHead;

  /** A rank that writes to the inbox, and the state of the frame that is arriving from it. */
  static final class Sender {
    final int rank;
    private @Nullable Cursor payload;
    private long remaining;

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
    this.slot = inbox.base + ring + RingLayout.slot(head);
  }

  /** How many slots it has ever read. It wraps around. */
  int consumed() {
    return RingPosition.slots(head);
  }

  /**
   * Reads at most one fragment, so that a receive returns without waiting for the next slot's cache
   * line.
   */
  boolean poll(FrameSink sink) {
    long stamp = (long) LONG.getAcquire(RawMemory.ALL, slot + RingLayout.STAMP);
    if (!RingLayout.follows(stamp, head)) {
      return false;
    }
    consume(stamp, sink);
    return true;
  }

  private void consume(long stamp, FrameSink sink) {
    Sender sender = senders[RingLayout.sender(stamp)];
    int length = RingLayout.length(stamp);
    int pooled = RingLayout.pooled(length, RingLayout.isExtended(stamp));
    long fragment = ring + RingPosition.payload(head, pooled, poolBytes);
    if (sender.payload == null && !RingLayout.isExtended(stamp)) {
      sink.accept(
          sender.rank,
          word(RingLayout.WORD0),
          word(RingLayout.WORD1),
          inbox.memory,
          fragment,
          length);
    } else {
      reassemble(sender, fragment, length, sink);
    }
    head = RingPosition.after(head, pooled, poolBytes);
    slot = inbox.base + ring + RingLayout.slot(head);
    if (RingPosition.isWorthPublishing(publishedHead, head, poolBytes)) {
      publishHead();
    }
  }

  private void reassemble(Sender sender, long fragment, int length, FrameSink sink) {
    Cursor payload = sender.payload;
    if (payload == null) {
      sender.remaining = word(RingLayout.PAYLOAD_LENGTH);
      payload =
          sink.begin(
              sender.rank,
              word(RingLayout.WORD0),
              word(RingLayout.WORD1),
              word(RingLayout.WORD2),
              sender.remaining);
    }
    payload.write(inbox.memory, fragment, length);
    sender.remaining -= length;
    sender.payload = sender.remaining > 0 ? payload : null;
    if (sender.remaining == 0) {
      sink.end(sender.rank);
    }
  }

  private void publishHead() {
    publishedHead = head;
    // Volatile: a sender that asks for room and then reads the head must see it, or be seen.
    LONG.setVolatile(inbox.segment, ring + RingLayout.HEAD, head);
    madeRoom.run();
  }

  private long word(long offset) {
    return (long) LONG.get(RawMemory.ALL, slot + offset);
  }
}
