package dev.muster.fabric.verbs;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Both directions of one reliable connection. Messages are counted, as after a lost link one may
 * arrive twice: from the adapter, and by the {@link Detour}.
 */
final class Connection {
  final Channel channel;
  final Sender sender;
  final Receiver receiver;

  private long fromAdapter;
  private long taken;

  Connection(Channel channel) {
    this.channel = channel;
    this.sender = new Sender(channel);
    this.receiver = new Receiver(channel);
  }

  /** The adapter has put the peer's next message into a slot. */
  void received(int kind, int slot, int bytes, FrameSink sink) {
    Buffers buffers = channel.buffers;
    take(fromAdapter++, kind, buffers.segment, buffers.memory, slot, bytes, sink);
  }

  /** Takes the peer's {@code number}th message, unless it has come before. */
  void take(
      long number,
      int kind,
      MemorySegment segment,
      Memory memory,
      int at,
      int bytes,
      FrameSink sink) {
    if (number < taken) {
      return;
    }
    taken++;
    if (kind == Message.FIRST || kind == Message.MORE) {
      receiver.take(kind, segment, memory, at, bytes, sink);
    } else if (channel.isHalted()) {
      return; // the long frame that it is about goes again, whole
    } else if (kind == Message.PIECE) {
      receiver.take(kind, segment, memory, at, bytes, sink);
    } else {
      sender.pieceRead();
    }
  }

  /** How many of the peer's messages have been taken. */
  long taken() {
    return taken;
  }

  /** Stops the adapter from touching any buffer for this connection, once it {@link #isQuiet}. */
  void halt() {
    channel.halt();
    sender.withdraw();
  }

  boolean isQuiet() {
    return !channel.hasSendsUnderWay() && !receiver.hasReadsUnderWay();
  }
}
