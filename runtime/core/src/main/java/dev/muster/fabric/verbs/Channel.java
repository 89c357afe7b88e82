package dev.muster.fabric.verbs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.muster.memory.Cursor;
import java.util.ArrayList;
import java.util.List;

/**
 * Posts to one queue pair, and accounts for what is posted. Every request is signalled, and a
 * message keeps its slot until the other adapter has it, so a lost link loses no message.
 */
final class Channel {

  /** Below this, registering a user's memory costs more than copying it. */
  private static final int MIN_WINDOW_BYTES = 256 << 10;

  /** A message that may not have arrived. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Doubtful(int kind, byte[] bytes) {}

  final int peer;
  final Buffers buffers;
  final Queues queues;

  /** Those that follow the acknowledged ones, in order. */
  final List<Doubtful> doubtful = new ArrayList<>();

  private final int self;
  private final long pair;
  private final int[] kinds = new int[SendQueueDepth.SENDS];
  private final int[] lengths = new int[SendQueueDepth.SENDS];

  /** A peer that computes holds these up, so it must not get all the rank's slots. */
  private final int maxSends;

  private long posted;
  private long completed;
  private long acknowledged;
  private boolean halted;

  Channel(int self, int peer, long pair, Buffers buffers, Queues queues) {
    this.self = self;
    this.peer = peer;
    this.pair = pair;
    this.buffers = buffers;
    this.queues = queues;
    this.maxSends = Math.min(SendQueueDepth.SENDS, buffers.budget.sendSlots() / 4);
  }

  boolean hasRoom() {
    return posted - completed < maxSends && !buffers.sendSlots.isEmpty();
  }

  /** Sends a slot that was taken from the send slots while there was {@linkplain #hasRoom room}. */
  void send(int kind, int slot, int length) {
    int index = (int) (posted++ % SendQueueDepth.SENDS);
    kinds[index] = kind;
    lengths[index] = length;
    long id = WorkId.of(WorkId.SEND, peer, slot);
    queues.postSend(pair, id, buffers.address(slot), length, Message.immediate(kind, self));
  }

  void sendCompleted(int slot, boolean succeeded) {
    int index = (int) (completed++ % SendQueueDepth.SENDS);
    if (succeeded) {
      acknowledged++;
    } else {
      byte[] bytes = buffers.segment.asSlice(slot, lengths[index]).toArray(JAVA_BYTE);
      doubtful.add(new Doubtful(kinds[index], bytes));
    }
    buffers.sendSlots.give(slot);
  }

  void read(long region, long address, int length, long remote, int key) {
    queues.postRead(pair, WorkId.of(WorkId.READ, peer, 0), region, address, length, remote, key);
  }

  /**
   * How many of {@code available} bytes of a user's buffer to move where they are; 0 to copy them.
   */
  int windowBytes(Cursor buffer, long available) {
    int bytes = (int) Math.min(available, buffers.budget.windowBytes());
    return buffer.isDirect() && buffers.windows > 0 && bytes >= MIN_WINDOW_BYTES ? bytes : 0;
  }

  /** Registers for one transfer only, so no registration outlives its memory. 0 if refused. */
  long openWindow(long address, int length, boolean toFill) {
    long region = queues.register(address, length, toFill);
    if (region != 0) {
      buffers.windows--;
    }
    return region;
  }

  /** Gives back what a piece lay in: a window's region, or else a chunk. */
  void release(long window, Buffers.Pool chunks, int chunk) {
    if (window == 0) {
      chunks.give(chunk);
    } else {
      queues.deregister(window);
      buffers.windows++;
    }
  }

  void halt() {
    halted = true;
    queues.halt(pair);
  }

  boolean isHalted() {
    return halted;
  }

  boolean hasSendsUnderWay() {
    return posted > completed;
  }

  /** How many messages are known to have arrived. */
  long acknowledged() {
    return acknowledged;
  }
}
