package dev.muster.engine.protocol;

import dev.muster.engine.matching.MessageHeader;
import dev.muster.engine.matching.PostedReceiveQueue;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Takes over from a rank's {@link IncomingMessages}, and tells an observer what that does. Until
 * this class is loaded, the JIT compiler treats its superclass as final, so a rank that is not
 * observed pays nothing.
 */
final class ObservedIncomingMessages extends IncomingMessages {
  private final MessageObserver observer;
  private long postedCount;
  private long unexpectedCount;
  private long unexpectedBytes;

  private ObservedIncomingMessages(IncomingMessages plain, MessageObserver observer) {
    super(plain);
    this.observer = observer;
    postedCount = posted.count();
    unexpected.forEach(message -> countUnexpected(message, 1));
    report();
  }

  /** It returns the superclass, as the verifier would otherwise load this class with its caller. */
  static IncomingMessages of(IncomingMessages plain, MessageObserver observer) {
    return new ObservedIncomingMessages(plain, observer);
  }

  @Override
  void post(Transfer receive, long envelope, int source) {
    super.post(receive, envelope, source);
    if (PostedReceiveQueue.isPosted(receive.postedNode)) {
      postedCount++;
      report();
    }
  }

  @Override
  boolean withdraw(Transfer transfer) {
    boolean wasPosted = super.withdraw(transfer);
    if (wasPosted) {
      postedCount--;
      report();
    }
    return wasPosted;
  }

  @Override
  @Nullable UnexpectedMessage claim(long envelope, int source) {
    UnexpectedMessage message = super.claim(envelope, source);
    if (message != null) {
      countUnexpected(message, -1);
      report();
    }
    return message;
  }

  @Override
  void cancelRts(PeerState peer, int sendId) {
    UnexpectedMessage rts = unexpected.rendezvous(peer.id, sendId);
    if (rts != null) {
      countUnexpected(rts, -1);
      report();
    }
    super.cancelRts(peer, sendId);
  }

  @Override
  boolean acceptIfPosted(
      int peerId, long envelope, int source, Memory payload, long offset, int length) {
    boolean accepted = super.acceptIfPosted(peerId, envelope, source, payload, offset, length);
    if (accepted) {
      arrived(peerId, envelope, length, false);
    }
    return accepted;
  }

  @Override
  Cursor beginEager(PeerState peer, long envelope, int source, long length) {
    long before = unexpectedCount;
    Cursor target = super.beginEager(peer, envelope, source, length);
    arrived(peer.id, envelope, length, unexpectedCount > before);
    return target;
  }

  @Override
  void rtsReceived(PeerState peer, long envelope, int source, long length, int sendId) {
    long before = unexpectedCount;
    super.rtsReceived(peer, envelope, source, length, sendId);
    arrived(peer.id, envelope, length, unexpectedCount > before);
  }

  @Override
  UnexpectedMessage store(PeerState peer, long envelope, int source, long length, int sendId) {
    UnexpectedMessage message = super.store(peer, envelope, source, length, sendId);
    countUnexpected(message, 1);
    return message;
  }

  private void arrived(int peer, long envelope, long length, boolean isUnexpected) {
    postedCount -= isUnexpected ? 0 : 1;
    report();
    observer.arrived(peer, envelope, length, isUnexpected);
  }

  private void countUnexpected(UnexpectedMessage message, int change) {
    unexpectedCount += change;
    unexpectedBytes += message.sendId() == MessageHeader.EAGER ? change * message.length : 0;
  }

  private void report() {
    observer.queuesChanged(postedCount, unexpectedCount, unexpectedBytes);
  }
}
