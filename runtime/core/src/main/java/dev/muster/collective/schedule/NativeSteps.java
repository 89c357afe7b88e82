package dev.muster.collective.schedule;

import dev.muster.collective.schedule.ScheduleStep.Kind;
import dev.muster.datatype.reduction.NativeKernels;
import dev.muster.engine.protocol.NativePeers;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;

/**
 * Writes the schedule of a {@link DirectExecution} with the addresses of one call's buffers, as an
 * array of the {@code struct step} of repeated_collectives.c.
 */
public final class NativeSteps {
  public static final int UNSUITABLE = -1;
  public static final int MAX_STEPS = 32;
  public static final int STEP_BYTES = 80;

  /** C keeps the calls whose messages fit in one chunk of a ring. */
  private static final long MAX_STEP_BYTES = 16 << 10;

  public static final int SCRATCH_BYTES = 64 << 10;

  // These are the values of enum action.
  private static final int SEND = 0;
  private static final int RECEIVE = 1;
  private static final int RECEIVE_AND_COMBINE = 2;
  private static final int COPY = 3;
  private static final int COMBINE = 4;

  private final NativePeers peers;
  private final Memory scratch;
  private final long start;
  private long next;

  /** It must be used within the engine, and for one schedule. */
  public NativeSteps(NativePeers peers, Memory scratch, long address) {
    this.peers = peers;
    this.scratch = scratch;
    this.start = address;
    this.next = address;
  }

  /**
   * Returns how many steps it has written, or {@link #UNSUITABLE}. The buffers that the schedule
   * uses must be C pointers.
   *
   * @param tag that of the call with the number 0
   */
  int write(DirectExecution direct, int tag, Memory input, Memory output) {
    Schedule schedule = direct.schedule;
    if (schedule.scratchBytes() > SCRATCH_BYTES) {
      return UNSUITABLE;
    }
    long[] bases = {input.pointer(), output.pointer(), scratch.locate(0, 0)};
    for (int i = 0; i < schedule.length(); i++) {
      ScheduleStep step = schedule.step(i);
      boolean acts = step.kind != Kind.AWAIT && step.kind != Kind.FINISH_RECEIVE_COMBINE;
      if (acts
          && (step.length > MAX_STEP_BYTES
              || count() == MAX_STEPS
              || !add(direct, i, tag, bases))) {
        return UNSUITABLE;
      }
    }
    return count();
  }

  private int count() {
    return (int) (next - start) / STEP_BYTES;
  }

  /**
   * An operand of 0 stands for the message. It returns false if the message has no private ring.
   */
  private boolean add(DirectExecution direct, int index, int tag, long[] bases) {
    ScheduleStep step = direct.schedule.step(index);
    boolean sends = step.kind == Kind.SEND;
    boolean isLocal = step.kind == Kind.COPY || step.kind == Kind.COMBINE;
    boolean combinesMessage = step.kind == Kind.BEGIN_RECEIVE_COMBINE;
    long peer = isLocal ? 0 : peers.lend(direct.peers[index]);
    long from = address(step.from, bases);
    put(action(step.kind));
    put(index);
    put(peer);
    put(direct.envelopes[index] | tag);
    put(sends ? direct.rank : step.peer);
    put(combinesMessage && !step.oursFirst ? 0 : from);
    put(combinesMessage ? (step.oursFirst ? 0 : from) : address(step.operand, bases));
    put(address(step.to, bases));
    put(step.length);
    put(direct.kernel == NativeKernels.NONE ? 0 : NativeKernels.addressOf(direct.kernel));
    return isLocal || NativePeers.hasRing(peer, sends);
  }

  private static int action(Kind kind) {
    return switch (kind) {
      case SEND -> SEND;
      case RECEIVE -> RECEIVE;
      case BEGIN_RECEIVE_COMBINE -> RECEIVE_AND_COMBINE;
      case COPY -> COPY;
      case COMBINE -> COMBINE;
      case AWAIT, FINISH_RECEIVE_COMBINE -> throw new IllegalArgumentException(kind.name());
    };
  }

  private static long address(long inSchedule, long[] bases) {
    long space = Schedule.space(inSchedule);
    return bases[space == Schedule.INPUT ? 0 : space == Schedule.OUTPUT ? 1 : 2]
        + Schedule.offset(inSchedule);
  }

  private void put(long word) {
    RawMemory.setLong(next, word);
    next += Long.BYTES;
  }
}
