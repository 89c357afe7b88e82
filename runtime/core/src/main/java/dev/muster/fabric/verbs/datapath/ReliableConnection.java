package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.FrameSink;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Both directions of one reliable connection. Messages are counted, as after a lost link one may
 * arrive twice: from the adapter, and in the {@link Failover}.
 */
final class ReliableConnection {
  final SendQueue sendQueue;
  final FrameSender sender;
  final FrameReceiver receiver;

  private long fromAdapter;
  private long taken;

  ReliableConnection(SendQueue sendQueue) {
    this.sendQueue = sendQueue;
    this.sender = new FrameSender(sendQueue);
    this.receiver = new FrameReceiver(sendQueue);
  }

  /** The adapter has put the peer's next message into a slot. */
  void received(int kind, int slot, int bytes, FrameSink sink) {
    RegisteredBuffers buffers = sendQueue.buffers;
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
    if (kind == VerbsMessage.FIRST || kind == VerbsMessage.MORE) {
      receiver.take(kind, segment, memory, at, bytes, sink);
    } else if (sendQueue.isStopped()) {
      return; // the long frame that it is about is sent again, whole
    } else if (kind == VerbsMessage.PIECE) {
      receiver.take(kind, segment, memory, at, bytes, sink);
    } else {
      sender.pieceRead();
    }
  }

  /** How many of the peer's messages have been taken. */
  long taken() {
    return taken;
  }

  /** Stops the adapter from touching any buffer for this connection, once it {@link #isDrained}. */
  void stop() {
    sendQueue.stop();
    sender.withdraw();
  }

  boolean isDrained() {
    return !sendQueue.hasSendsUnderWay() && !receiver.hasReadsUnderWay();
  }
}
