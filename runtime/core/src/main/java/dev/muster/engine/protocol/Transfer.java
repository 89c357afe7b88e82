package dev.muster.engine.protocol;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.matching.PostedReceiveQueue;
import dev.muster.engine.matching.QueueNode;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.PeerGroup;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** One send or receive. It is pooled: once released, it must not be touched. */
public final class Transfer implements Operation {
  private final TransferPool pool;

  /** Identifies it in the frames of a rendezvous. */
  final int id;

  final Cursor data = new Cursor();
  final QueueNode<Transfer> postedNode = new QueueNode<>(this);

  /** The header of the frame that it has to send, while it is in a peer's outbox. */
  long word0;

  long word1;
  long word2;
  @Nullable Transfer nextInOutbox;

  /**
   * This and the next three are for {@link SingleCopyRendezvous}: the other side's transfer and
   * buffer, and how the copies of the two halves went.
   */
  int remoteId;

  long remoteAddress;
  int halvesReported;
  boolean copyFailed;

  boolean done;

  /** Whether its owner has given it up. It returns to the pool once it is also done. */
  boolean released;

  boolean cancelRequested;
  boolean cancelled;
  @Nullable CompletionListener listener;

  /** The note that came with a receive's message. */
  byte @Nullable [] note;

  /** Why it failed at the sender's end, which both ends report. */
  @Nullable CallException failure;

  /** The payload of a send's ABORT. */
  @Nullable Cursor abortPayload;

  /** The peers that may send to a receive from any source. */
  PeerGroup senders = PeerGroup.UNKNOWN;

  boolean sending;
  int peer;

  /** As the caller gave it, so it may have a wildcard. */
  private long envelope;

  /** This and the next two describe the message that a receive has matched. */
  private int source;

  private int tag;
  private long messageLength;

  Transfer(TransferPool pool, int id) {
    this.pool = pool;
    this.id = id;
  }

  /** Notes what the caller asked for. */
  void setRequested(boolean sending, int peer, long envelope) {
    this.sending = sending;
    this.peer = peer;
    this.envelope = envelope;
  }

  public void setSenders(PeerGroup senders) {
    this.senders = senders;
  }

  void setFrame(long word0, long word1, long word2) {
    this.word0 = word0;
    this.word1 = word1;
    this.word2 = word2;
  }

  void setMessage(int source, int tag, long length) {
    this.source = source;
    this.tag = tag;
    this.messageLength = length;
  }

  /** Word 1 of the frame that carries a send's message. */
  long messageWord(int kind, int source, int id) {
    boolean certain = failure == null && data.staysOpen();
    return FrameHeader.word1(kind, source, id) | (certain ? 0 : FrameHeader.UNCONFIRMED);
  }

  /** Follows an unconfirmed message with the frame that says how it went. */
  void setConfirmationFrame(int self) {
    if (failure == null && !data.isAlive()) {
      failure = closedWhileSending(self);
    }
    if (failure != null) {
      byte[] text = failure.encode();
      abortPayload = new Cursor();
      abortPayload.reset(Memory.wrap(text), 0, text.length);
    }
    setFrame(
        0, FrameHeader.word1(failure == null ? FrameHeader.CONFIRM : FrameHeader.ABORT, 0, 0), 0);
  }

  static CallException closedWhileSending(int rank) {
    return new CallException(
        ErrorClass.BUFFER,
        "the message is incomplete: rank "
            + rank
            + " closed its buffer's arena before the request was completed");
  }

  /** Names who is to be woken when it completes, in place of any earlier listener. */
  public void setListener(CompletionListener listener) {
    this.listener = listener;
  }

  void checkOwned() {
    assert !released : "the transfer has been released";
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    if (PostedReceiveQueue.isPosted(postedNode)) {
      return query.ifSendsNoMore(peer, senders);
    }
    boolean awaitsCts =
        !done && sending && !cancelRequested && FrameHeader.kind(word1) == FrameHeader.RTS;
    return awaitsCts ? query.ifAcceptsNoMore(peer) : FinalizeQuery.NOBODY;
  }

  @Override
  public boolean isMet() {
    checkOwned();
    return done;
  }

  @Override
  public void describe(WaitDescription description) {
    if (!done) {
      description.add(sending, peer, envelope);
    }
  }

  @Override
  public <S> S status(StatusFactory<S> statusFactory) {
    checkOwned();
    return statusFactory.of(source, tag, Math.min(messageLength, capacity()));
  }

  @Override
  public @Nullable CallException error() {
    checkOwned();
    if (failure != null) {
      return failure;
    }
    if (messageLength > capacity()) {
      return truncation();
    }
    return data.isAlive()
        ? null
        : new CallException(
            ErrorClass.BUFFER, "the buffer's arena was closed before the request was completed");
  }

  private CallException truncation() {
    return new CallException(
        ErrorClass.TRUNCATE,
        "the message from rank "
            + source
            + " with tag "
            + tag
            + " was truncated: it has "
            + messageLength
            + " bytes, and the receive's count allows "
            + capacity());
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public void cancel() {
    checkOwned();
    pool.requestCancel(this);
  }

  @Override
  public void release() {
    pool.release(this);
  }

  /** The note that the sender attached to a receive's message, if any. */
  public byte @Nullable [] note() {
    return note;
  }

  /** Why the sender could not send the message whole, if so. */
  public @Nullable CallException failure() {
    return failure;
  }

  /** The rank that a receive's message came from. */
  public int source() {
    return source;
  }

  /** The bytes that were sent to a receive; more than {@link #capacity} if it was truncated. */
  public long messageLength() {
    return messageLength;
  }

  public long capacity() {
    return data.length();
  }
}
