package dev.muster.engine;

import dev.muster.diagnosis.CallException;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.Network;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.memory.WriteInterceptor;
import org.jspecify.annotations.Nullable;

/**
 * Turns sends and receives into frames, and back. It never waits.
 *
 * <p>A short message goes eagerly, and is stored if no receive is posted. A long or synchronous one
 * goes by rendezvous: offer, accept, data. So does any message once the sender's credit is spent,
 * which bounds what a receiver stores although it never stops draining.
 */
public final class Protocol implements FrameSink {
  /** Up to this length, copying a buffer that may be closed costs less than confirming it. */
  private static final int MAX_COPIED = 4096;

  private final TransferPool transfers = new TransferPool(this::cancel);
  private final Cursor noPayload = new Cursor();
  private final Network network;
  private final Peers peers;
  private final Outboxes outboxes;
  private final SingleCopies singleCopies;
  private final FinalizedPeers finalized;
  private final Matching matching;
  private final CancelledOffers cancelledOffers;

  /** Takes the credit that each peer starts with for sending to this rank. */
  Protocol(int self, Network network, long creditGiven) {
    this.network = network;
    this.peers = new Peers(network, self, new SelfLink(self, this));
    this.outboxes = new Outboxes(self, peers, transfers, this::sent);
    this.singleCopies = new SingleCopies(peers, outboxes, transfers);
    this.cancelledOffers = new CancelledOffers(network, outboxes, transfers);
    this.finalized = new FinalizedPeers(self, network, peers, outboxes);
    this.matching = new Matching(peers, outboxes, transfers, singleCopies, creditGiven);
  }

  /**
   * Starts a send.
   *
   * @param source the sender's rank in the communicator
   * @param synchronous whether it must not complete before a receive has matched it
   */
  public Transfer send(
      int peerId,
      long envelope,
      int source,
      Memory memory,
      long offset,
      long length,
      boolean synchronous) {
    Transfer send = transfers.take(memory, offset, length);
    if (!memory.staysOpen() && length <= MAX_COPIED) {
      Memory copy = Memory.wrap(new byte[(int) length]);
      send.data.read(copy, 0, length);
      send.data.reset(copy, 0, length);
      send.failure = memory.isAlive() ? null : Transfer.closedWhileSending(finalized.self());
    }
    return start(send, peerId, envelope, source, synchronous);
  }

  /** Sends an error in place of a message. The receive that matches it fails with that error. */
  public Transfer sendFailure(int peerId, long envelope, int source, CallException failure) {
    Transfer send = transfers.take(Memory.NONE, 0, 0);
    send.failure = failure;
    return start(send, peerId, envelope, source, false);
  }

  private Transfer start(
      Transfer send, int peerId, long envelope, int source, boolean synchronous) {
    Peer peer = peers.get(peerId);
    long length = send.data.length();
    boolean isShort = length <= peers.link(peer).eagerLimit();
    long cost = ArrivalPool.cost(length);
    send.setPurpose(true, peerId, envelope);
    if (isShort && !synchronous && cost <= peer.credit) {
      peer.credit -= cost;
      send.setFrame(envelope, send.messageWord(Frame.EAGER, source, 0), 0);
    } else {
      peer.openOffers++;
      peer.offersMade++;
      send.setFrame(envelope, Frame.word1(Frame.OFFER, source, send.id), length);
    }
    outboxes.send(peer, send);
    return send;
  }

  /** As a standard {@link #send}, if that needs no transfer because it is over at once. */
  public boolean sendAtOnce(
      int peerId, long envelope, int source, Memory memory, long offset, long length) {
    Peer peer = peers.get(peerId);
    Link link = peer.link;
    long cost = ArrivalPool.cost(length);
    if (link == null
        || peer.outboxHead != null
        || cost > peer.credit
        || !memory.staysOpenInThisCall()
        || !link.sendAtOnce(
            envelope, Frame.word1(Frame.EAGER, source, 0), memory, offset, length)) {
      return false;
    }
    peer.credit -= cost;
    return true;
  }

  /**
   * Starts a receive. The tag in the envelope may be a wildcard.
   *
   * @param peerId the peer that {@code source} stands for; both may be {@link Envelope#ANY_SOURCE}
   */
  public Transfer receive(
      int peerId, long envelope, int source, Memory memory, long offset, long capacity) {
    return receive(peerId, envelope, source, memory, offset, capacity, null);
  }

  /** Starts a receive whose bytes are {@linkplain Cursor#intercept diverted}. */
  public Transfer receive(
      int peerId,
      long envelope,
      int source,
      Memory memory,
      long offset,
      long capacity,
      @Nullable WriteInterceptor interceptor) {
    Transfer receive = transfers.take(memory, offset, capacity);
    receive.data.intercept(interceptor);
    receive.setPurpose(false, peerId, envelope);
    matching.post(receive, envelope, source);
    return receive;
  }

  /** Starts receiving a message that was {@linkplain #claim claimed}. */
  public Transfer receive(Arrival message, Memory memory, long capacity) {
    Transfer receive = transfers.take(memory, 0, capacity);
    receive.setPurpose(false, message.peer(), message.envelope());
    matching.match(message, receive);
    return receive;
  }

  /** Takes the message that a receive would match now out of the matching, if there is one. */
  public @Nullable Arrival claim(long envelope, int source) {
    return matching.claim(envelope, source);
  }

  /** Says something about the next message to a peer, which its receive gets to see. */
  public void annotate(int peerId, byte[] note) {
    Transfer frame = transfers.take(Memory.wrap(note), 0, note.length);
    frame.setFrame(0, Frame.word1(Frame.NOTE, 0, 0), 0);
    transfers.release(frame);
    outboxes.send(peers.get(peerId), frame);
  }

  public FinalizedPeers finalizedPeers() {
    return finalized;
  }

  /** Whether a send to a peer still waits for its receive. */
  public boolean hasOpenOffers(int peerId) {
    return peers.get(peerId).openOffers > 0;
  }

  /** Sends a peer its last frame: see {@link Network#farewell}. */
  public void bidFarewell(int peerId) {
    outboxes.control(peers.get(peerId), 0, Frame.word1(Frame.BYE, 0, 0), 0);
    outboxes.flush();
  }

  /** A posted receive is cancelled at once; an offered send, if its receiver still has it. */
  private void cancel(Transfer transfer) {
    if (matching.withdraw(transfer)) {
      transfers.completeAsCancelled(transfer);
    } else if (!transfer.done && transfer.sending && Frame.kind(transfer.word1) == Frame.OFFER) {
      cancelledOffers.cancel(peers.get(transfer.peer), transfer);
    }
  }

  /** A transfer of nothing, which is already complete. */
  Transfer completed(int source) {
    Transfer transfer = transfers.take(Memory.NONE, 0, 0);
    transfer.setMessage(source, Envelope.ANY_TAG, 0);
    transfers.complete(transfer);
    return transfer;
  }

  /** The message that a receive would match now, if any. */
  public @Nullable Arrival peek(long envelope, int source) {
    return matching.peek(envelope, source);
  }

  /** Whether only a lack of credit keeps a message from going eagerly. */
  boolean lacksCredit(int peerId, long length) {
    Peer peer = peers.get(peerId);
    return length <= peers.link(peer).eagerLimit() && ArrivalPool.cost(length) > peer.credit;
  }

  boolean flush() {
    boolean moved = outboxes.flush();
    moved |= cancelledOffers.advance();
    return singleCopies.advance() || moved;
  }

  @Override
  public void accept(int peerId, long word0, long word1, Memory payload, long offset, int length) {
    if (!Frame.isConfirmedEager(word1)
        || !matching.acceptIfPosted(peerId, word0, Frame.source(word1), payload, offset, length)) {
      FrameSink.super.accept(peerId, word0, word1, payload, offset, length);
    }
  }

  @Override
  public Cursor begin(int peerId, long word0, long word1, long word2, long payloadLength) {
    Peer peer = peers.get(peerId);
    peer.inboundUnconfirmed = (word1 & Frame.UNCONFIRMED) != 0;
    switch (Frame.kind(word1)) {
      case Frame.EAGER -> {
        return matching.beginEager(peer, word0, Frame.source(word1), payloadLength);
      }
      case Frame.DATA -> {
        Transfer receive = transfers.get(Frame.id(word1));
        peer.inboundReceive = receive;
        return receive.data;
      }
      case Frame.OFFER ->
          matching.offered(peer, word0, Frame.source(word1), word2, Frame.id(word1));
      case Frame.ACCEPT -> {
        Transfer send = transfers.get(Frame.id(word1));
        cancelledOffers.answered(peer, send);
        singleCopies.accepted(peer, send, (int) word0, word2);
      }
      case Frame.SOURCE ->
          singleCopies.pull(peer, transfers.get(Frame.id(word1)), (int) word0, word2);
      case Frame.COPIED -> singleCopies.reported(transfers.get(Frame.id(word1)), word0 != 0);
      case Frame.CREDIT -> peer.credit += word2;
      case Frame.CANCEL -> matching.dropOffer(peer, Frame.id(word1));
      case Frame.DROPPED -> {
        Transfer send = transfers.get(Frame.id(word1));
        cancelledOffers.answered(peer, send);
        transfers.completeAsCancelled(send);
      }
      case Frame.BYE -> network.farewell(peerId);
      case Frame.NOTE -> {
        peer.note = new byte[(int) payloadLength];
        return over(peer.note);
      }
      case Frame.CONFIRM -> {} // its end is the message's
      case Frame.ABORT -> {
        peer.inboundFailure = new byte[(int) payloadLength];
        return over(peer.inboundFailure);
      }
      case Frame.INQUIRY -> finalized.asked(peer);
      case Frame.FINALIZED -> finalized.answered(peer, word2);
      default -> throw new IllegalStateException("unknown frame " + Long.toHexString(word1));
    }
    return noPayload;
  }

  @Override
  public void end(int peerId) {
    Peer peer = peers.get(peerId);
    if (!peer.inboundUnconfirmed) {
      matching.endMessage(peer);
    }
  }

  private static Cursor over(byte[] bytes) {
    Cursor payload = new Cursor();
    payload.reset(Memory.wrap(bytes), 0, bytes.length);
    return payload;
  }

  private void sent(Transfer transfer) {
    switch (Frame.kind(transfer.word1)) {
      case Frame.OFFER, Frame.ACCEPT -> {}
      case Frame.COPIED -> singleCopies.reported(transfer, false);
      case Frame.INQUIRY, Frame.FINALIZED -> {
        finalized.countFrame();
        transfers.complete(transfer);
      }
      default -> transfers.complete(transfer);
    }
  }
}
