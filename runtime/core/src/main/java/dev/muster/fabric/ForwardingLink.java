package dev.muster.fabric;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;

/**
 * A link that passes its calls on to another, for a subclass that watches some of them. It shows no
 * {@linkplain #incoming incoming} frames, so that all of those pass the {@link FrameSink}.
 */
public abstract class ForwardingLink implements Link {
  private final Link link;

  protected ForwardingLink(Link link) {
    this.link = link;
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    return link.send(word0, word1, word2, payload);
  }

  @Override
  public boolean sendAtOnce(long word0, long word1, Memory payload, long offset, long length) {
    return link.sendAtOnce(word0, word1, payload, offset, length);
  }

  @Override
  public int eagerLimit() {
    return link.eagerLimit();
  }

  @Override
  public boolean allowsSingleCopy(long length) {
    return link.allowsSingleCopy(length);
  }

  @Override
  public boolean prefersSingleCopy() {
    return link.prefersSingleCopy();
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
