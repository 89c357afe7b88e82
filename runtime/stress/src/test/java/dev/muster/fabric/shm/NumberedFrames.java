package dev.muster.fabric.shm;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Numbered frames of every shape, enough to go round a ring's slots and its pool. */
final class NumberedFrames {
  static final int COUNT = 600;

  /**
   * These payloads fit in a slot's first cache line, in its second, in the pool, or need several
   * fragments.
   */
  private static final int[] LENGTHS = {0, 8, 40, 104, 105, 8, 8, 3000, 8, 8, 8, 9000};

  private NumberedFrames() {}

  static Inbox inbox(int privateRings) {
    InboxPlan plan = new InboxPlan(16 << 10, privateRings);
    MemorySegment segment = Arena.ofAuto().allocate(plan.bytes(), 128);
    segment.set(ValueLayout.JAVA_INT, InboxLayout.PLAN, plan.sharedPoolBytes());
    segment.set(ValueLayout.JAVA_INT, InboxLayout.PLAN + 4, privateRings);
    return new Inbox(segment);
  }

  private static byte[] payload(int sender, int number) {
    byte[] payload = new byte[LENGTHS[number % LENGTHS.length]];
    Arrays.fill(payload, (byte) (2 * number + sender));
    return payload;
  }

  static final class Writer {
    private final int sender;
    private final ShmLink link;
    private final Cursor cursor = new Cursor();
    private int sent;
    private boolean begun;

    Writer(int sender, ShmLink link) {
      this.sender = sender;
      this.link = link;
    }

    boolean isDone() {
      return sent == COUNT;
    }

    /** Returns whether there was room for anything. */
    boolean write() {
      if (!begun) {
        Memory payload = Memory.wrap(payload(sender, sent));
        if (sent % 2 == 0 && link.sendAtOnce(sent, ~sent, payload, 0, payload.size())) {
          sent++;
          return true;
        }
        cursor.reset(payload, 0, payload.size());
      }
      Link.Outcome outcome = link.send(sent, ~sent, 0, cursor);
      begun = outcome != Link.Outcome.SENT;
      sent += begun ? 0 : 1;
      return outcome != Link.Outcome.BLOCKED;
    }
  }

  static final class Reader implements FrameSink {
    private final int[] received = new int[2];
    private final byte[][] payloads = new byte[2][];
    int wrong;

    int received() {
      return received[0] + received[1];
    }

    @Override
    public Cursor begin(int peer, long word0, long word1, long word2, long length) {
      wrong += word0 == received[peer] && word1 == ~received[peer] && word2 == 0 ? 0 : 1;
      payloads[peer] = new byte[(int) length];
      Cursor cursor = new Cursor();
      cursor.reset(Memory.wrap(payloads[peer]), 0, length);
      return cursor;
    }

    @Override
    public void end(int peer) {
      wrong += Arrays.equals(payloads[peer], payload(peer, received[peer]++)) ? 0 : 1;
    }
  }
}
