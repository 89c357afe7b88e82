package dev.muster.engine.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/**
 * Sends each peer's frames in order. Those for which its link has no room yet wait in the peer's
 * outbox.
 */
final class OutgoingFrames {
  private final int self;
  private final PeerTable peers;
  private final TransferPool transfers;
  private final Consumer<Transfer> sent;
  private final Cursor noPayload = new Cursor();

  /** The peers whose outboxes are not empty. */
  private final ArrayDeque<PeerState> waiting = new ArrayDeque<>();

  /**
   * Creates it with all outboxes empty.
   *
   * @param sent is called with each transfer whose frame has left
   */
  OutgoingFrames(int self, PeerTable peers, TransferPool transfers, Consumer<Transfer> sent) {
    this.self = self;
    this.sent = sent;
    this.peers = peers;
    this.transfers = transfers;
  }

  /**
   * Sends the transfer's frame now if there is room, and otherwise queues it. This must not be
   * called while a fabric is delivering a frame.
   */
  void send(PeerState peer, Transfer transfer) {
    if (peer.outboxHead == null && transmit(peer, transfer) == Link.Outcome.SENT) {
      sent.accept(transfer);
    } else {
      queue(peer, transfer);
    }
  }

  /** Queues the transfer's frame for the next {@link #flush}. */
  void queue(PeerState peer, Transfer transfer) {
    if (peer.outboxTail == null) {
      peer.outboxHead = transfer;
      waiting.addLast(peer);
    } else {
      peer.outboxTail.nextInOutbox = transfer;
    }
    peer.outboxTail = transfer;
  }

  /** Queues a frame that belongs to no send or receive. */
  void control(PeerState peer, long word0, long word1, long word2) {
    Transfer frame = transfers.take(Memory.NONE, 0, 0);
    frame.setFrame(word0, word1, word2);
    transfers.release(frame);
    queue(peer, frame);
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Sends what there is room for, and returns whether that was anything. */
  boolean flush() {
    return !waiting.isEmpty() && flushEach();
  }

  private boolean flushEach() {
    boolean moved = false;
    for (int left = waiting.size(); left > 0; left--) {
      PeerState peer = waiting.removeFirst();
      moved |= flush(peer);
      if (peer.outboxHead != null) {
        waiting.addLast(peer);
      }
    }
    return moved;
  }

  private boolean flush(PeerState peer) {
    boolean moved = false;
    for (Transfer head = peer.outboxHead; head != null; head = peer.outboxHead) {
      Link.Outcome outcome = transmit(peer, head);
      if (outcome != Link.Outcome.SENT) {
        return moved || outcome == Link.Outcome.PARTLY_SENT;
      }
      moved = true;
      peer.outboxHead = head.nextInOutbox;
      head.nextInOutbox = null;
      sent.accept(head);
    }
    peer.outboxTail = null;
    return moved;
  }

  private Link.Outcome transmit(PeerState peer, Transfer transfer) {
    Link.Outcome outcome = transmitFrame(peer, transfer);
    if (outcome != Link.Outcome.SENT || (transfer.word1 & FrameHeader.UNCONFIRMED) == 0) {
      return outcome;
    }
    transfer.setConfirmationFrame(self);
    return transmitFrame(peer, transfer) == Link.Outcome.SENT
        ? Link.Outcome.SENT
        : Link.Outcome.PARTLY_SENT;
  }

  private Link.Outcome transmitFrame(PeerState peer, Transfer transfer) {
    Cursor payload =
        FrameHeader.hasPayload(FrameHeader.kind(transfer.word1))
            ? transfer.data
            : requireNonNullElse(transfer.abortPayload, noPayload);
    return peers.link(peer).send(transfer.word0, transfer.word1, transfer.word2, payload);
  }
}
