package dev.muster.fabric.verbs.datapath;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.muster.fabric.verbs.device.SendQueueDepth;
import dev.muster.fabric.verbs.device.WorkQueues;
import dev.muster.fabric.verbs.device.WorkRequestId;
import dev.muster.memory.Cursor;
import java.util.ArrayList;
import java.util.List;

/**
 * Posts work requests to one queue pair, and keeps count of them. Every request is signalled, and a
 * message keeps its slot until the other adapter has acknowledged it, so a lost link loses no
 * message.
 */
final class SendQueue {

  /** Below this, registering a user's memory costs more than copying it. */
  private static final int MIN_USER_REGION_BYTES = 256 << 10;

  /** A message that may not have arrived. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Unacknowledged(int kind, byte[] bytes) {}

  final int peer;
  final RegisteredBuffers buffers;
  final WorkQueues queues;

  /** The messages whose sends failed, in order. They follow the acknowledged ones. */
  final List<Unacknowledged> unacknowledged = new ArrayList<>();

  private final int self;
  private final long queuePair;
  private final int[] kinds = new int[SendQueueDepth.SENDS];
  private final int[] lengths = new int[SendQueueDepth.SENDS];

  /** A peer that computes holds its sends up, so one peer must not get all the rank's slots. */
  private final int maxSends;

  private long posted;
  private long completed;
  private long acknowledged;
  private boolean stopped;

  SendQueue(int self, int peer, long queuePair, RegisteredBuffers buffers, WorkQueues queues) {
    this.self = self;
    this.peer = peer;
    this.queuePair = queuePair;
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
    long id = WorkRequestId.of(WorkRequestId.SEND, peer, slot);
    queues.postSend(
        queuePair, id, buffers.address(slot), length, VerbsMessage.immediate(kind, self));
  }

  void sendCompleted(int slot, boolean succeeded) {
    int index = (int) (completed++ % SendQueueDepth.SENDS);
    if (succeeded) {
      acknowledged++;
    } else {
      byte[] bytes = buffers.segment.asSlice(slot, lengths[index]).toArray(JAVA_BYTE);
      unacknowledged.add(new Unacknowledged(kinds[index], bytes));
    }
    buffers.sendSlots.giveBack(slot);
  }

  void read(long region, long address, int length, long remote, int key) {
    queues.postRead(
        queuePair,
        WorkRequestId.of(WorkRequestId.READ, peer, 0),
        region,
        address,
        length,
        remote,
        key);
  }

  /**
   * How many of {@code available} bytes of a user's buffer to register and move in place, or 0 if
   * they are to be copied.
   */
  int userRegionBytes(Cursor buffer, long available) {
    int bytes = (int) Math.min(available, buffers.budget.userRegionBytes());
    return buffer.isDirect() && buffers.userRegionsLeft > 0 && bytes >= MIN_USER_REGION_BYTES
        ? bytes
        : 0;
  }

  /**
   * Registers a user's memory for one transfer only, so that no registration outlives its memory.
   * Returns 0 if that is refused.
   */
  long registerUserRegion(long address, int length, boolean toFill) {
    long region = queues.register(address, length, toFill);
    if (region != 0) {
      buffers.userRegionsLeft--;
    }
    return region;
  }

  /** Frees the memory of a piece: a user's region, or a chunk if the region is 0. */
  void release(long userRegion, RegisteredBuffers.Pool chunks, int chunk) {
    if (userRegion == 0) {
      chunks.giveBack(chunk);
    } else {
      queues.deregister(userRegion);
      buffers.userRegionsLeft++;
    }
  }

  void stop() {
    stopped = true;
    queues.moveToErrorState(queuePair);
  }

  boolean isStopped() {
    return stopped;
  }

  boolean hasSendsUnderWay() {
    return posted > completed;
  }

  /** How many messages are known to have arrived. */
  long acknowledged() {
    return acknowledged;
  }
}
