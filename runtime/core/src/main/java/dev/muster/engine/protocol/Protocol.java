package dev.muster.engine.protocol;

import dev.muster.diagnosis.CallException;
import dev.muster.engine.matching.Envelope;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.NextFrame;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.memory.WriteInterceptor;
import org.jspecify.annotations.Nullable;

/**
 * Turns sends and receives into frames, and frames back into messages. It never waits.
 *
 * <p>A short message goes eagerly, and the receiver stores it if no receive is posted. A long or
 * synchronous one goes by rendezvous: a request to send (RTS), a clear to send (CTS) once a receive
 * has matched, and then the data.
 *
 * <p>Each eager message costs its sender some <em>credit</em>, which comes back when the message is
 * received. A sender whose credit is spent uses rendezvous for every message. That bounds what a
 * receiver stores, although it never stops taking frames from its fabrics.
 *
 * <p>{@link FrameHeader} explains each kind of frame.
 */
public final class Protocol implements FrameSink {
  /**
   * A buffer whose arena may be closed is copied up to this length, which costs less than a CONFIRM
   * frame.
   */
  private static final int MAX_COPIED = 4096;

  /** About a microsecond, for which other transfers make no progress. */
  private static final int MAX_POLLS_BESIDE_OTHERS = 32;

  private final TransferPool transfers = new TransferPool(this::cancel);
  private final Cursor noPayload = new Cursor();
  private final FabricRouter router;
  private final PeerTable peers;
  private final OutgoingFrames outgoing;
  private final SingleCopyRendezvous singleCopy;
  private final FinalizedPeers finalized;
  private final CancelledSends cancelledSends;
  private final NativePeers nativePeers;
  private IncomingMessages incoming;

  /**
   * Creates the protocol of one rank.
   *
   * @param creditGiven the credit that each peer starts with for sending to this rank
   */
  public Protocol(int self, FabricRouter router, long creditGiven) {
    this.router = router;
    this.peers = new PeerTable(router, self, new SelfLink(self, this));
    this.outgoing = new OutgoingFrames(self, peers, transfers, this::sent);
    this.singleCopy = new SingleCopyRendezvous(peers, outgoing, transfers);
    this.cancelledSends = new CancelledSends(router, outgoing, transfers);
    this.finalized = new FinalizedPeers(self, router, peers, outgoing);
    this.incoming = new IncomingMessages(peers, outgoing, transfers, singleCopy, creditGiven);
    this.nativePeers = new NativePeers(peers, incoming, outgoing, transfers);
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
    PeerState peer = peers.get(peerId);
    long length = send.data.length();
    boolean isShort = length <= peers.link(peer).eagerLimit();
    long cost = UnexpectedMessagePool.cost(length);
    send.setRequested(true, peerId, envelope);
    if (isShort && !synchronous && cost <= peer.credit) {
      peer.credit -= cost;
      send.setFrame(envelope, send.messageWord(FrameHeader.EAGER, source, 0), 0);
    } else {
      peer.unansweredRts++;
      peer.rtsSent++;
      send.setFrame(envelope, FrameHeader.word1(FrameHeader.RTS, source, send.id), length);
    }
    outgoing.send(peer, send);
    return send;
  }

  /**
   * Sends a message in standard mode if its link takes all of it at once, which needs no {@link
   * Transfer}. Otherwise it sends nothing, and returns false.
   */
  public boolean sendAtOnce(
      int peerId, long envelope, int source, Memory memory, long offset, long length) {
    PeerState peer = peers.get(peerId);
    Link link = peer.link;
    long cost = UnexpectedMessagePool.cost(length);
    if (link == null
        || peer.outboxHead != null
        || cost > peer.credit
        || !memory.staysOpenInThisCall()
        || !link.sendAtOnce(
            envelope, FrameHeader.word1(FrameHeader.EAGER, source, 0), memory, offset, length)) {
      return false;
    }
    peer.credit -= cost;
    return true;
  }

  /**
   * Polls for a message that a receive from one peer would match, and shows it where the fabric
   * holds it, which needs no {@link Transfer}. That is possible if it is that peer's next frame,
   * and nothing else is under way. Otherwise this returns null, and the caller posts a receive.
   *
   * <p>The caller may leave the message. If it reads it, it must call {@link #received}.
   */
  public @Nullable NextFrame awaitMessage(int peerId, long envelope, int source, int polls) {
    PeerState peer = peers.get(peerId);
    NextFrame frame = peer.incoming != null ? peer.incoming : peers.findIncoming(peer);
    return frame != null
            && transfers.underWay() == 0
            && incoming.unexpected.first(envelope, source) == null
            && peer.note == null
            && frame.arrives(peerId, polls)
            && frame.word1 == FrameHeader.word1(FrameHeader.EAGER, source, 0)
            && Envelope.matches(envelope, frame.word0)
        ? frame
        : null;
  }

  /**
   * Completes the earliest posted receive, if it is this one and its peer's next frame is for it.
   */
  public void receiveInPlace(Transfer receive, int polls) {
    if (receive.peer == Envelope.ANY_SOURCE || !incoming.posted.isFirst(receive.postedNode)) {
      return;
    }
    PeerState peer = peers.get(receive.peer);
    NextFrame frame = peer.incoming != null ? peer.incoming : peers.findIncoming(peer);
    if (frame != null
        && peer.note == null
        && frame.arrives(
            peer.id, transfers.underWay() == 1 ? polls : Math.min(polls, MAX_POLLS_BESIDE_OTHERS))
        && FrameHeader.isConfirmedEager(frame.word1)
        && frame.length <= receive.capacity()
        && incoming.posted.takeIfMatching(
            receive.postedNode, frame.word0, FrameHeader.source(frame.word1))) {
      receive.setMessage(FrameHeader.source(frame.word1), Envelope.tag(frame.word0), frame.length);
      frame.copyTo(receive.data.memory(), receive.data.offset());
      received(peer.id, frame);
      transfers.complete(receive);
    }
  }

  /** Ends the message that {@link #awaitMessage} has shown. */
  public void received(int peerId, NextFrame message) {
    message.consume();
    if (incoming.giveBackCredit(peers.get(peerId), message.length)) {
      outgoing.flush();
    }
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
    receive.setRequested(false, peerId, envelope);
    incoming.post(receive, envelope, source);
    return receive;
  }

  /** Starts receiving a message that was {@linkplain #claim claimed}. */
  public Transfer receive(UnexpectedMessage message, Memory memory, long capacity) {
    Transfer receive = transfers.take(memory, 0, capacity);
    receive.setRequested(false, message.peer(), message.envelope());
    incoming.match(message, receive);
    return receive;
  }

  /** Takes the message that a receive would match now out of the matching, if there is one. */
  public @Nullable UnexpectedMessage claim(long envelope, int source) {
    return incoming.claim(envelope, source);
  }

  /**
   * Sends a note about the next message to a peer. The receive that matches that message gets it as
   * {@link Transfer#note}.
   */
  public void annotate(int peerId, byte[] note) {
    Transfer frame = transfers.take(Memory.wrap(note), 0, note.length);
    frame.setFrame(0, FrameHeader.word1(FrameHeader.NOTE, 0, 0), 0);
    transfers.release(frame);
    outgoing.send(peers.get(peerId), frame);
  }

  /** Tells an observer of all messages from now on. There can be only one. */
  public void observe(MessageObserver observer) {
    incoming = ObservedIncomingMessages.of(incoming, observer);
    peers.observe(observer);
  }

  public boolean isObserved() {
    return peers.isObserved();
  }

  /** Sends this rank's messages to itself over another link, and returns the one that they took. */
  public Link replaceLinkToSelf(Link link) {
    PeerState self = peers.get(finalized.self());
    Link former = peers.link(self);
    self.link = link;
    self.incoming = null;
    nativePeers.remove(self);
    return former;
  }

  public NativePeers nativePeers() {
    return nativePeers;
  }

  public FinalizedPeers finalizedPeers() {
    return finalized;
  }

  /** Whether a send to a peer still waits for its receive. */
  public boolean hasUnmatchedSends(int peerId) {
    return peers.get(peerId).unansweredRts > 0;
  }

  /** Sends a peer its last frame: see {@link FabricRouter#closeRequested}. */
  public void sendClose(int peerId) {
    outgoing.control(peers.get(peerId), 0, FrameHeader.word1(FrameHeader.CLOSE, 0, 0), 0);
    outgoing.flush();
  }

  /**
   * A posted receive is cancelled at once. A rendezvous send is cancelled if no receive has matched
   * its RTS yet.
   */
  private void cancel(Transfer transfer) {
    if (incoming.withdraw(transfer)) {
      transfers.completeAsCancelled(transfer);
    } else if (!transfer.done
        && transfer.sending
        && FrameHeader.kind(transfer.word1) == FrameHeader.RTS) {
      cancelledSends.cancel(peers.get(transfer.peer), transfer);
    }
  }

  /** The message that a receive would match now, if any. */
  public @Nullable UnexpectedMessage peek(long envelope, int source) {
    return incoming.peek(envelope, source);
  }

  /** Whether only a lack of credit keeps a message from going eagerly. */
  public boolean lacksCredit(int peerId, long length) {
    PeerState peer = peers.get(peerId);
    if (peer.nativePeer != null && UnexpectedMessagePool.cost(length) > peer.credit) {
      peer.nativePeer.takeCreditBack();
    }
    return length <= peers.link(peer).eagerLimit()
        && UnexpectedMessagePool.cost(length) > peer.credit;
  }

  /** Sends and copies what has been left for later, and returns whether there was anything. */
  public boolean flush() {
    boolean moved = outgoing.flush();
    moved |= cancelledSends.advance();
    return singleCopy.advance() || moved;
  }

  @Override
  public void accept(int peerId, long word0, long word1, Memory payload, long offset, int length) {
    if (!FrameHeader.isConfirmedEager(word1)
        || !incoming.acceptIfPosted(
            peerId, word0, FrameHeader.source(word1), payload, offset, length)) {
      FrameSink.super.accept(peerId, word0, word1, payload, offset, length);
    }
  }

  @Override
  public Cursor begin(int peerId, long word0, long word1, long word2, long payloadLength) {
    PeerState peer = peers.get(peerId);
    peer.inboundUnconfirmed = (word1 & FrameHeader.UNCONFIRMED) != 0;
    switch (FrameHeader.kind(word1)) {
      case FrameHeader.EAGER -> {
        return incoming.beginEager(peer, word0, FrameHeader.source(word1), payloadLength);
      }
      case FrameHeader.DATA -> {
        Transfer receive = transfers.get(FrameHeader.id(word1));
        peer.inboundReceive = receive;
        return receive.data;
      }
      case FrameHeader.RTS ->
          incoming.rtsReceived(
              peer, word0, FrameHeader.source(word1), word2, FrameHeader.id(word1));
      case FrameHeader.CTS -> {
        Transfer send = transfers.get(FrameHeader.id(word1));
        cancelledSends.answered(peer, send);
        singleCopy.ctsReceived(peer, send, (int) word0, word2);
      }
      case FrameHeader.SOURCE_ADDRESS ->
          singleCopy.pull(peer, transfers.get(FrameHeader.id(word1)), (int) word0, word2);
      case FrameHeader.COPIED ->
          singleCopy.reported(transfers.get(FrameHeader.id(word1)), word0 != 0);
      case FrameHeader.CREDIT -> peer.credit += word2;
      case FrameHeader.CANCEL -> incoming.cancelRts(peer, FrameHeader.id(word1));
      case FrameHeader.CANCELLED -> {
        Transfer send = transfers.get(FrameHeader.id(word1));
        cancelledSends.answered(peer, send);
        transfers.completeAsCancelled(send);
      }
      case FrameHeader.CLOSE -> router.closeRequested(peerId);
      case FrameHeader.NOTE -> {
        peer.note = new byte[(int) payloadLength];
        return cursorOver(peer.note);
      }
      case FrameHeader.CONFIRM -> {} // the message is complete when this frame ends
      case FrameHeader.ABORT -> {
        peer.inboundFailure = new byte[(int) payloadLength];
        return cursorOver(peer.inboundFailure);
      }
      case FrameHeader.FINALIZE_QUERY -> finalized.asked(peer);
      case FrameHeader.FINALIZED -> finalized.answered(peer, word2);
      default -> throw new IllegalStateException("unknown frame " + Long.toHexString(word1));
    }
    return noPayload;
  }

  @Override
  public void end(int peerId) {
    PeerState peer = peers.get(peerId);
    if (!peer.inboundUnconfirmed) {
      incoming.endMessage(peer);
    }
  }

  private static Cursor cursorOver(byte[] bytes) {
    Cursor payload = new Cursor();
    payload.reset(Memory.wrap(bytes), 0, bytes.length);
    return payload;
  }

  private void sent(Transfer transfer) {
    switch (FrameHeader.kind(transfer.word1)) {
      case FrameHeader.RTS, FrameHeader.CTS -> {}
      case FrameHeader.COPIED -> singleCopy.reported(transfer, false);
      case FrameHeader.FINALIZE_QUERY, FrameHeader.FINALIZED -> {
        finalized.countFrame();
        transfers.complete(transfer);
      }
      default -> transfers.complete(transfer);
    }
  }
}
