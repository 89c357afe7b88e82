package dev.muster.engine.protocol;

import dev.muster.engine.matching.Envelope;
import dev.muster.engine.matching.MessageHeader;
import dev.muster.engine.matching.PostedReceiveQueue;
import dev.muster.engine.matching.UnexpectedMessageQueue;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The receiving side of the protocol. It matches messages with receives, whichever comes first, and
 * gives senders their credit back.
 */
sealed class IncomingMessages permits ObservedIncomingMessages {
  private final UnexpectedMessagePool pool = new UnexpectedMessagePool();
  final PostedReceiveQueue<Transfer> posted;
  final UnexpectedMessageQueue<UnexpectedMessage> unexpected;
  private final PeerTable peers;
  private final OutgoingFrames outgoing;
  private final TransferPool transfers;
  private final SingleCopyRendezvous singleCopy;
  final long creditBatch;

  IncomingMessages(
      PeerTable peers,
      OutgoingFrames outgoing,
      TransferPool transfers,
      SingleCopyRendezvous singleCopy,
      long creditGiven) {
    this.peers = peers;
    this.outgoing = outgoing;
    this.transfers = transfers;
    this.singleCopy = singleCopy;
    this.creditBatch = creditGiven / 4;
    this.posted = new PostedReceiveQueue<>();
    this.unexpected = new UnexpectedMessageQueue<>();
  }

  /** Takes over from another, with which it shares all state. */
  IncomingMessages(IncomingMessages other) {
    this.peers = other.peers;
    this.outgoing = other.outgoing;
    this.transfers = other.transfers;
    this.singleCopy = other.singleCopy;
    this.creditBatch = other.creditBatch;
    this.posted = other.posted;
    this.unexpected = other.unexpected;
  }

  void post(Transfer receive, long envelope, int source) {
    UnexpectedMessage message = claim(envelope, source);
    if (message == null) {
      posted.add(receive.postedNode, envelope, source);
    } else {
      match(message, receive);
    }
  }

  /** Takes a receive out of the queue, and returns whether it was posted. */
  boolean withdraw(Transfer transfer) {
    boolean isPosted = PostedReceiveQueue.isPosted(transfer.postedNode);
    if (isPosted) {
      posted.remove(transfer.postedNode);
    }
    return isPosted;
  }

  @Nullable UnexpectedMessage peek(long envelope, int source) {
    return unexpected.first(envelope, source);
  }

  @Nullable UnexpectedMessage claim(long envelope, int source) {
    UnexpectedMessage message = unexpected.first(envelope, source);
    if (message != null) {
      unexpected.remove(message);
    }
    return message;
  }

  /** Gives a receive a message that has been claimed. */
  void match(UnexpectedMessage message, Transfer receive) {
    assert !message.released && message.receive == null : "the message has been received already";
    receive.note = message.note;
    receive.setMessage(message.source(), Envelope.tag(message.envelope()), message.length);
    PeerState peer = peers.get(message.peer());
    if (message.sendId() != MessageHeader.EAGER) {
      queueCts(peer, message.sendId(), receive);
      pool.release(message);
    } else if (!message.ended) {
      message.receive = receive;
    } else {
      deliver(peer, message, receive);
    }
    outgoing.flush();
  }

  /** Completes a posted receive with a whole message, and returns whether there was one. */
  boolean acceptIfPosted(
      int peerId, long envelope, int source, Memory payload, long offset, int length) {
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      return false;
    }
    PeerState peer = peers.get(peerId);
    matched(peer, receive, envelope, source, length);
    receive.data.write(payload, offset, length);
    giveBackCredit(peer, length);
    transfers.complete(receive);
    return true;
  }

  /** Completes the message that is arriving from a peer, if one is. */
  void endMessage(PeerState peer) {
    Transfer receive = peer.inboundReceive;
    UnexpectedMessage message = peer.inboundUnexpected;
    if (receive != null) {
      peer.inboundReceive = null;
      receive.failure = peer.takeFailure();
      transfers.complete(receive);
    } else if (message != null) {
      peer.inboundUnexpected = null;
      message.ended = true;
      message.failure = peer.takeFailure();
      if (message.receive != null) {
        deliver(peer, message, message.receive);
      }
    }
  }

  /**
   * Matches or stores an eager message that has begun to arrive, and returns where its bytes go.
   */
  Cursor beginEager(PeerState peer, long envelope, int source, long length) {
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      UnexpectedMessage message = store(peer, envelope, source, length, MessageHeader.EAGER);
      peer.inboundUnexpected = message;
      return message.data;
    }
    matched(peer, receive, envelope, source, length);
    peer.inboundReceive = receive;
    giveBackCredit(peer, length);
    return receive.data;
  }

  void rtsReceived(PeerState peer, long envelope, int source, long length, int sendId) {
    peer.rtsReceived++;
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      store(peer, envelope, source, length, sendId);
    } else {
      matched(peer, receive, envelope, source, length);
      queueCts(peer, sendId, receive);
    }
  }

  private static void matched(
      PeerState peer, Transfer receive, long envelope, int source, long length) {
    receive.setMessage(source, Envelope.tag(envelope), length);
    receive.note = peer.takeNote();
  }

  void cancelRts(PeerState peer, int sendId) {
    UnexpectedMessage rts = unexpected.rendezvous(peer.id, sendId);
    if (rts != null) {
      unexpected.remove(rts);
      pool.release(rts);
      outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.CANCELLED, 0, sendId), 0);
    }
  }

  UnexpectedMessage store(PeerState peer, long envelope, int source, long length, int sendId) {
    long stored = sendId == MessageHeader.EAGER ? length : 0;
    UnexpectedMessage message = pool.take(stored);
    message.data.reset(message.storage, 0, stored);
    message.set(peer.id, envelope, source, sendId);
    message.length = length;

    message.ended = false;
    message.note = peer.takeNote();
    unexpected.add(message);
    return message;
  }

  private void queueCts(PeerState peer, int sendId, Transfer receive) {
    receive.setFrame(
        receive.id,
        FrameHeader.word1(FrameHeader.CTS, 0, sendId),
        singleCopy.addressForCts(peer, receive));
    outgoing.queue(peer, receive);
  }

  private void deliver(PeerState peer, UnexpectedMessage message, Transfer receive) {
    receive.failure = message.failure;
    message.data.seek(0);
    receive.data.writeRest(message.data);
    giveBackCredit(peer, message.length);
    pool.release(message);
    transfers.complete(receive);
  }

  /** Notes that an eager message has been received, and returns whether that has queued a frame. */
  final boolean giveBackCredit(PeerState peer, long length) {
    return owe(peer, UnexpectedMessagePool.cost(length));
  }

  final boolean owe(PeerState peer, long credit) {
    peer.creditOwed += credit;
    return peer.creditOwed >= creditBatch && queueCredit(peer);
  }

  private boolean queueCredit(PeerState peer) {
    outgoing.control(peer, 0, FrameHeader.word1(FrameHeader.CREDIT, 0, 0), peer.creditOwed);
    peer.creditOwed = 0;
    return true;
  }
}
