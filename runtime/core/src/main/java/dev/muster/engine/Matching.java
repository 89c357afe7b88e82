package dev.muster.engine;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** Brings receives and messages together, whichever comes first, and gives the credit back. */
final class Matching {
  private final ArrivalPool arrivals = new ArrivalPool();
  private final PostedReceives<Transfer> posted = new PostedReceives<>();
  private final UnexpectedMessages<Arrival> unexpected = new UnexpectedMessages<>();
  private final Peers peers;
  private final Outboxes outboxes;
  private final TransferPool transfers;
  private final SingleCopies singleCopies;
  private final long creditBatch;

  Matching(
      Peers peers,
      Outboxes outboxes,
      TransferPool transfers,
      SingleCopies singleCopies,
      long creditGiven) {
    this.peers = peers;
    this.outboxes = outboxes;
    this.transfers = transfers;
    this.singleCopies = singleCopies;
    this.creditBatch = creditGiven / 4;
  }

  void post(Transfer receive, long envelope, int source) {
    Arrival message = claim(envelope, source);
    if (message == null) {
      posted.add(receive.posting, envelope, source);
    } else {
      match(message, receive);
    }
  }

  /** Takes a receive back, unless it is not posted. */
  boolean withdraw(Transfer transfer) {
    boolean isPosted = PostedReceives.isPosted(transfer.posting);
    if (isPosted) {
      posted.remove(transfer.posting);
    }
    return isPosted;
  }

  @Nullable Arrival peek(long envelope, int source) {
    return unexpected.first(envelope, source);
  }

  @Nullable Arrival claim(long envelope, int source) {
    Arrival message = unexpected.first(envelope, source);
    if (message != null) {
      unexpected.remove(message);
    }
    return message;
  }

  /** Gives a receive a message that has been claimed. */
  void match(Arrival message, Transfer receive) {
    assert !message.spare && message.receive == null : "the message has been received already";
    receive.note = message.note;
    receive.setMessage(message.source(), Envelope.tag(message.envelope()), message.length);
    Peer peer = peers.get(message.peer());
    if (message.sendId() != MessageHeader.EAGER) {
      acceptOffer(peer, message.sendId(), receive);
      arrivals.release(message);
    } else if (!message.ended) {
      message.receive = receive;
    } else {
      deliver(peer, message, receive);
    }
    outboxes.flush();
  }

  /** Completes a posted receive with a whole message, and returns whether there was one. */
  boolean acceptIfPosted(
      int peerId, long envelope, int source, Memory payload, long offset, int length) {
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      return false;
    }
    Peer peer = peers.get(peerId);
    matched(peer, receive, envelope, source, length);
    receive.data.write(payload, offset, length);
    giveBackCredit(peer, length);
    transfers.complete(receive);
    return true;
  }

  /** Completes the message that is arriving from a peer, if one is. */
  void endMessage(Peer peer) {
    Transfer receive = peer.inboundReceive;
    Arrival message = peer.inboundArrival;
    if (receive != null) {
      peer.inboundReceive = null;
      receive.failure = peer.takeFailure();
      transfers.complete(receive);
    } else if (message != null) {
      peer.inboundArrival = null;
      message.ended = true;
      message.failure = peer.takeFailure();
      if (message.receive != null) {
        deliver(peer, message, message.receive);
      }
    }
  }

  Cursor beginEager(Peer peer, long envelope, int source, long length) {
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      Arrival message = store(peer, envelope, source, length, MessageHeader.EAGER);
      peer.inboundArrival = message;
      return message.data;
    }
    matched(peer, receive, envelope, source, length);
    peer.inboundReceive = receive;
    giveBackCredit(peer, length);
    return receive.data;
  }

  void offered(Peer peer, long envelope, int source, long length, int sendId) {
    peer.offersHeard++;
    Transfer receive = posted.take(envelope, source);
    if (receive == null) {
      store(peer, envelope, source, length, sendId);
    } else {
      matched(peer, receive, envelope, source, length);
      acceptOffer(peer, sendId, receive);
    }
  }

  private static void matched(Peer peer, Transfer receive, long envelope, int source, long length) {
    receive.setMessage(source, Envelope.tag(envelope), length);
    receive.note = peer.takeNote();
  }

  void dropOffer(Peer peer, int sendId) {
    Arrival offer = unexpected.offer(peer.id, sendId);
    if (offer != null) {
      unexpected.remove(offer);
      arrivals.release(offer);
      outboxes.control(peer, 0, Frame.word1(Frame.DROPPED, 0, sendId), 0);
    }
  }

  private Arrival store(Peer peer, long envelope, int source, long length, int sendId) {
    long stored = sendId == MessageHeader.EAGER ? length : 0;
    Arrival message = arrivals.take(stored);
    message.data.reset(message.storage, 0, stored);
    message.set(peer.id, envelope, source, sendId);
    message.length = length;

    message.ended = false;
    message.note = peer.takeNote();
    unexpected.add(message);
    return message;
  }

  private void acceptOffer(Peer peer, int sendId, Transfer receive) {
    receive.setFrame(
        receive.id, Frame.word1(Frame.ACCEPT, 0, sendId), singleCopies.invite(peer, receive));
    outboxes.queue(peer, receive);
  }

  private void deliver(Peer peer, Arrival message, Transfer receive) {
    receive.failure = message.failure;
    message.data.seek(0);
    receive.data.writeRest(message.data);
    giveBackCredit(peer, message.length);
    arrivals.release(message);
    transfers.complete(receive);
  }

  private void giveBackCredit(Peer peer, long length) {
    peer.creditOwed += ArrivalPool.cost(length);
    if (peer.creditOwed >= creditBatch) {
      outboxes.control(peer, 0, Frame.word1(Frame.CREDIT, 0, 0), peer.creditOwed);
      peer.creditOwed = 0;
    }
  }
}
