package dev.muster.collective.schedule;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.Subgroup;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import java.util.Arrays;

/**
 * One rank's part in a collective, as a list of steps. An algorithm writes it, and a {@link
 * ScheduleExecution} runs it. Rewriting it allocates nothing.
 *
 * <p>It refers to no buffer. An address is {@link #INPUT}, {@link #OUTPUT} or what {@link #scratch}
 * returned, plus an offset in packed bytes. Ranks are those of the current {@link Subgroup}, so one
 * algorithm can run another among some of its ranks.
 */
public final class Schedule {
  private static final int SPACE_SHIFT = 60;

  public static final long INPUT = 0;
  public static final long OUTPUT = 1L << SPACE_SHIFT;
  static final long SCRATCH = 2L << SPACE_SHIFT;

  private ScheduleStep[] steps = new ScheduleStep[0];
  private TuningTable table = TuningTable.DEFAULT;
  private int length;
  private long scratchBytes;
  private long inputBytesUsed;
  private long outputBytesUsed;
  private Subgroup subgroup = Subgroup.ALONE;
  private long elementBytes;
  private boolean commutative;

  void setTable(TuningTable table) {
    this.table = table;
  }

  /** Empties the schedule, for an algorithm to write. */
  void begin(Subgroup subgroup, long elementBytes, boolean commutative) {
    this.subgroup = subgroup;
    this.elementBytes = Math.max(1, elementBytes);
    this.commutative = commutative;
    length = 0;
    scratchBytes = 0;
    inputBytesUsed = 0;
    outputBytesUsed = 0;
  }

  static long space(long address) {
    return address & -OUTPUT;
  }

  static long offset(long address) {
    return address & (OUTPUT - 1);
  }

  /** Makes the ranks in the steps that follow those of another subgroup. */
  public Schedule among(Subgroup next) {
    subgroup = next;
    return this;
  }

  public Subgroup subgroup() {
    return subgroup;
  }

  public int rank() {
    return subgroup.rank();
  }

  public int size() {
    return subgroup.size();
  }

  /**
   * The rank that is {@code distance} after this one, wrapping around. A negative distance counts
   * backwards.
   */
  public int rankAt(int distance) {
    return Math.floorMod(rank() + distance, size());
  }

  /** The unit at which a vector may be cut for a reduction. */
  public long elementBytes() {
    return elementBytes;
  }

  public boolean isCommutative() {
    return commutative;
  }

  /** The algorithm for a call whose data come to {@code bytes} in all. */
  public Algorithm choose(CollectiveKind collective, long bytes) {
    return (subgroup.withinOneJob ? table : TuningTable.DEFAULT)
        .choose(collective, subgroup, bytes / size(), commutative);
  }

  /** Reserves scratch memory, and returns its address. */
  public long scratch(long bytes) {
    long address = SCRATCH + scratchBytes;
    scratchBytes += (bytes + 63) & -64;
    return address;
  }

  public void send(int peer, long from, long bytes) {
    ScheduleStep step = add(ScheduleStep.Kind.SEND, bytes);
    step.peer = subgroup.member(peer);
    step.from = recordUse(from, bytes);
  }

  public void receive(int peer, long to, long bytes) {
    ScheduleStep step = add(ScheduleStep.Kind.RECEIVE, bytes);
    step.peer = subgroup.member(peer);
    step.to = recordUse(to, bytes);
  }

  /** Adds a step that waits for all sends and receives so far. */
  public void await() {
    add(ScheduleStep.Kind.AWAIT, 0);
  }

  public void copy(long from, long to, long bytes) {
    if (from != to && bytes > 0) {
      ScheduleStep step = add(ScheduleStep.Kind.COPY, bytes);
      step.from = recordUse(from, bytes);
      step.to = recordUse(to, bytes);
    }
  }

  /** Adds a step that computes {@code to = left op right}. */
  public void combine(long left, long right, long to, long bytes) {
    if (bytes > 0) {
      ScheduleStep step = add(ScheduleStep.Kind.COMBINE, bytes);
      step.from = recordUse(left, bytes);
      step.operand = recordUse(right, bytes);
      step.to = recordUse(to, bytes);
    }
  }

  /**
   * Adds the steps that receive a vector, {@linkplain #await wait}, and combine it with ours.
   *
   * @param spare room for the received vector, whose contents are undefined afterwards
   * @param oursFirst whether ours is the left operand
   */
  public void receiveAndCombine(
      int peer, long spare, long ours, boolean oursFirst, long to, long bytes) {
    boolean overlapsSend = isBeingSent(to, bytes);
    ScheduleStep step = add(ScheduleStep.Kind.BEGIN_RECEIVE_COMBINE, bytes);
    step.peer = subgroup.member(peer);
    step.from = recordUse(ours, bytes);
    step.operand = spare;
    step.to = recordUse(to, bytes);
    step.oursFirst = oursFirst;
    step.overlapsSend = overlapsSend;
    await();
    add(ScheduleStep.Kind.FINISH_RECEIVE_COMBINE, bytes).operand = spare;
  }

  private boolean isBeingSent(long address, long bytes) {
    for (int i = length - 1; i >= 0 && step(i).kind != ScheduleStep.Kind.AWAIT; i--) {
      ScheduleStep step = step(i);
      if (step.kind == ScheduleStep.Kind.SEND
          && step.from < address + bytes
          && address < step.from + step.length) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns a {@link #copy} in which each round's receives follow its other steps. So they can be
   * waited for one by one, with all that the peers need already sent.
   */
  Schedule withReceivesLast() {
    Schedule copy = emptyCopy();
    for (int start = 0, end; start < length; start = end + 1) {
      end = start;
      while (end < length && steps[end].kind != ScheduleStep.Kind.AWAIT) {
        end++;
      }
      copy.append(steps, start, end, false);
      copy.append(steps, start, end, true);
      copy.append(steps, end, Math.min(end + 1, length), false);
    }
    return copy;
  }

  /** Returns a copy that is never written again. */
  Schedule copy() {
    Schedule copy = emptyCopy();
    for (; copy.length < length; copy.length++) {
      copy.steps[copy.length] = steps[copy.length].copy();
    }
    return copy;
  }

  private Schedule emptyCopy() {
    Schedule copy = new Schedule();
    copy.steps = new ScheduleStep[length];
    copy.scratchBytes = scratchBytes;
    copy.inputBytesUsed = inputBytesUsed;
    copy.outputBytesUsed = outputBytesUsed;
    return copy;
  }

  private void append(ScheduleStep[] others, int start, int end, boolean receives) {
    for (int i = start; i < end; i++) {
      ScheduleStep.Kind kind = others[i].kind;
      if (receives
          == (kind == ScheduleStep.Kind.RECEIVE
              || kind == ScheduleStep.Kind.BEGIN_RECEIVE_COMBINE)) {
        steps[length++] = others[i].copy();
      }
    }
  }

  int length() {
    return length;
  }

  ScheduleStep step(int index) {
    return steps[index];
  }

  long scratchBytes() {
    return scratchBytes;
  }

  /** The offset past the last byte of the input that a step uses. */
  long inputBytesUsed() {
    return inputBytesUsed;
  }

  long outputBytesUsed() {
    return outputBytesUsed;
  }

  private long recordUse(long address, long bytes) {
    if (bytes > 0 && space(address) == INPUT) {
      inputBytesUsed = Math.max(inputBytesUsed, offset(address) + bytes);
    } else if (bytes > 0 && space(address) == OUTPUT) {
      outputBytesUsed = Math.max(outputBytesUsed, offset(address) + bytes);
    }
    return address;
  }

  private ScheduleStep add(ScheduleStep.Kind kind, long bytes) {
    if (length == steps.length) {
      steps = Arrays.copyOf(steps, Math.max(8, 2 * length));
      for (int i = length; i < steps.length; i++) {
        steps[i] = new ScheduleStep();
      }
    }
    ScheduleStep step = steps[length++];
    step.kind = kind;
    step.length = bytes;
    return step;
  }
}
