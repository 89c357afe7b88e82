package dev.muster.fabric;

import dev.muster.memory.Memory;

/**
 * The next frame from one peer, read where the fabric holds it. It lets a caller that waits for
 * just that frame copy it to its place, with no {@link FrameSink}. The fields describe the frame
 * from {@link #arrives} until {@link #consume}.
 */
public abstract class NextFrame {
  public long word0;
  public long word1;

  /** The payload is {@link #length} bytes of this memory, from {@link #offset}. */
  public Memory memory = Memory.NONE;

  public long offset;
  public int length;

  /** How much of the payload is sure to be there. The sender may still be copying the rest. */
  public int written;

  /**
   * Polls up to so many times, and returns whether the next frame is from the peer and has a third
   * word of 0. Looking at a frame does not take it.
   */
  public abstract boolean arrives(int peer, int polls);

  /** Waits until more than {@code bytes} of the payload are there, and returns how many are. */
  public abstract int awaitMoreThan(int bytes);

  /** Copies the payload out, as fast as the sender copies it in. */
  public final void copyTo(Memory target, long targetOffset) {
    Memory.copy(memory, offset, target, targetOffset, written);
    for (int done = written; done < length; ) {
      int there = awaitMoreThan(done);
      Memory.copy(memory, offset + done, target, targetOffset + done, there - done);
      done = there;
    }
  }

  /** Takes the frame, whose whole payload must be there. */
  public abstract void consume();
}
