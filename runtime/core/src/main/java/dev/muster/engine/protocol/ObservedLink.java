package dev.muster.engine.protocol;

import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;

/** A link that tells an observer of the messages that it sends. */
record ObservedLink(Link link, int peer, MessageObserver observer) implements Link {
  /** It returns the interface, so that its caller's verification does not load this class. */
  static Link of(Link link, int peer, MessageObserver observer) {
    return new ObservedLink(link, peer, observer);
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    Outcome outcome = link.send(word0, word1, word2, payload);
    if (outcome == Outcome.SENT && FrameHeader.kind(word1) == FrameHeader.EAGER) {
      observer.sent(peer, word0, payload.length(), false);
    } else if (outcome == Outcome.SENT && FrameHeader.kind(word1) == FrameHeader.RTS) {
      observer.sent(peer, word0, word2, true);
    }
    return outcome;
  }

  @Override
  public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    boolean sent = link.sendAtOnce(word0, word1, payload, offset, length);
    if (sent) {
      observer.sent(peer, word0, length, false);
    }
    return sent;
  }

  @Override
  public int eagerLimit() {
    return link.eagerLimit();
  }

  @Override
  public boolean prefersSingleCopy(long length) {
    return link.prefersSingleCopy(length);
  }

  @Override
  public boolean pull(long theirs, long ours, long length) {
    return link.pull(theirs, ours, length);
  }

  @Override
  public boolean push(long theirs, long ours, long length) {
    return link.push(theirs, ours, length);
  }
}
