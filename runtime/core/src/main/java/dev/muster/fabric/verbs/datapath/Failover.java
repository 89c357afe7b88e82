package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.Link.Outcome;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves a pair whose verbs link is lost to its link on the fallback fabric, with no frame lost,
 * doubled or out of order. Each end begins that link with frames of its own, and the engine's
 * follow:
 *
 * <pre>
 * word 0   word 1               word 2     payload
 * RESENT   a message's number   its kind   a message that may not have arrived
 * LAST     how many there were  -          all of the frame that was on its way, if any
 * </pre>
 */
final class Failover {
  private static final long RESENT = 0;
  private static final long LAST = 1;

  private final ReliableConnection connection;
  private final Link link;
  private final List<SendQueue.Unacknowledged> unacknowledged;
  private final Cursor outgoing = new Cursor();
  private int resent;
  private boolean lastBegun;
  private boolean lastSent;

  private final Cursor incoming = new Cursor();
  private byte @Nullable [] resentMessage;
  private long number;
  private int kind;
  private boolean lastReceived;

  /** The connection must be stopped and drained. */
  Failover(ReliableConnection connection, Link link) {
    this.connection = connection;
    this.link = link;
    this.unacknowledged = connection.sendQueue.unacknowledged;
    load();
  }

  private void load() {
    byte[] bytes =
        resent < unacknowledged.size() ? unacknowledged.get(resent).bytes() : new byte[0];
    outgoing.reset(Memory.wrap(bytes), 0, bytes.length);
  }

  private long nextNumber() {
    return connection.sendQueue.acknowledged() + resent;
  }

  /** Sends what needs nothing from the engine, and returns whether there was room for any. */
  boolean advance() {
    boolean moved = false;
    while (resent < unacknowledged.size()) {
      Outcome outcome =
          link.send(RESENT, nextNumber(), unacknowledged.get(resent).kind(), outgoing);
      if (outcome != Outcome.SENT) {
        return moved || outcome == Outcome.PARTLY_SENT;
      }
      moved = true;
      resent++;
      load();
    }
    if (!lastSent && !connection.sender.isInFrame()) {
      moved |= sendLast(outgoing) != Outcome.BLOCKED;
    }
    return moved;
  }

  Outcome send(long word0, long word1, long word2, Cursor payload) {
    boolean moved = advance();
    Outcome outcome = Outcome.BLOCKED;
    if (lastSent) {
      outcome = link.send(word0, word1, word2, payload);
    } else if (resent == unacknowledged.size() && connection.sender.isInFrame()) {
      outcome = sendLast(payload);
    }
    return moved && outcome == Outcome.BLOCKED ? Outcome.PARTLY_SENT : outcome;
  }

  private Outcome sendLast(Cursor payload) {
    if (!lastBegun) {
      lastBegun = true;
      payload.seek(0);
    }
    Outcome outcome = link.send(LAST, nextNumber(), 0, payload);
    lastSent = outcome == Outcome.SENT;
    return outcome;
  }

  /** Whether this end has sent all of the failover's own frames. */
  boolean isSent() {
    return lastSent;
  }

  /** Whether the peer's frames are the engine's again. */
  boolean isReceived() {
    return lastReceived;
  }

  /** As {@link FrameSink#begin}. The messages before number {@code word1} must have been taken. */
  Cursor begin(long word0, long word1, long word2, long length) {
    if (word0 == RESENT) {
      resentMessage = new byte[(int) length];
      number = word1;
      kind = (int) word2;
      incoming.reset(Memory.wrap(resentMessage), 0, length);
      return incoming;
    }
    resentMessage = null;
    Cursor open = connection.receiver.openFrame();
    if (open == null) { // there was none, or it arrived whole and only its acknowledgement was lost
      incoming.reset(Memory.NONE, 0, 0);
      return incoming;
    }
    open.seek(0);
    return open;
  }

  /** As {@link FrameSink#end}. */
  void end(FrameSink sink) {
    if (resentMessage != null) {
      MemorySegment bytes = MemorySegment.ofArray(resentMessage);
      connection.take(number, kind, bytes, Memory.of(bytes), 0, resentMessage.length, sink);
      return;
    }
    lastReceived = true;
    if (connection.receiver.openFrame() != null) {
      connection.receiver.end(sink);
    }
  }
}
