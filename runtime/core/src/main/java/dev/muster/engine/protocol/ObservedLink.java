package dev.muster.engine.protocol;

import dev.muster.fabric.ForwardingLink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;

/** A link that tells an observer of the messages that it sends. */
final class ObservedLink extends ForwardingLink {
  private final int peer;
  private final MessageObserver observer;

  private ObservedLink(Link link, int peer, MessageObserver observer) {
    super(link);
    this.peer = peer;
    this.observer = observer;
  }

  /** It returns the interface, so that its caller's verification does not load this class. */
  static Link of(Link link, int peer, MessageObserver observer) {
    return new ObservedLink(link, peer, observer);
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    Outcome outcome = super.send(word0, word1, word2, payload);
    if (outcome == Outcome.SENT && FrameHeader.kind(word1) == FrameHeader.EAGER) {
      observer.sent(peer, word0, payload.length(), false);
    } else if (outcome == Outcome.SENT && FrameHeader.kind(word1) == FrameHeader.RTS) {
      observer.sent(peer, word0, word2, true);
    }
    return outcome;
  }

  @Override
  public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    boolean sent = super.sendAtOnce(word0, word1, payload, offset, length);
    if (sent) {
      observer.sent(peer, word0, length, false);
    }
    return sent;
  }
}
