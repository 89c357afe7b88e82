package dev.muster.bootstrap.fabrics;

import dev.muster.fabric.ForwardingLink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;

/** A link that counts the payloads that it sends. Only a rank that is profiled has any. */
final class CountingLink extends ForwardingLink {
  private long bytes;

  CountingLink(Link link) {
    super(link);
  }

  long bytes() {
    return bytes;
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    Outcome outcome = super.send(word0, word1, word2, payload);
    bytes += outcome == Outcome.SENT ? payload.length() : 0;
    return outcome;
  }

  @Override
  public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    boolean sent = super.sendAtOnce(word0, word1, payload, offset, length);
    bytes += sent ? length : 0;
    return sent;
  }

  @Override
  public boolean push(long theirs, long ours, long length) {
    boolean pushed = super.push(theirs, ours, length);
    bytes += pushed ? length : 0;
    return pushed;
  }
}
