package dev.muster.collective.schedule;

import static dev.muster.collective.schedule.Schedule.offset;
import static dev.muster.collective.schedule.ScheduleStep.Kind.AWAIT;
import static dev.muster.collective.schedule.ScheduleStep.Kind.BEGIN_RECEIVE_COMBINE;
import static dev.muster.collective.schedule.ScheduleStep.Kind.COMBINE;
import static dev.muster.collective.schedule.ScheduleStep.Kind.COPY;
import static dev.muster.collective.schedule.ScheduleStep.Kind.FINISH_RECEIVE_COMBINE;
import static dev.muster.collective.schedule.ScheduleStep.Kind.RECEIVE;
import static dev.muster.collective.schedule.ScheduleStep.Kind.SEND;

import dev.muster.collective.Participants;
import dev.muster.datatype.reduction.NativeKernels;
import dev.muster.engine.DirectCall;
import dev.muster.engine.protocol.Protocol;
import dev.muster.fabric.NextFrame;
import dev.muster.memory.Memory;

/**
 * Runs a schedule of short messages from its first step to its last, with no transfer, queue or
 * task. At a message that cannot leave or does not arrive at once, it stops, and a {@link
 * ScheduleExecution} goes on from that step. That one also finds every error.
 */
final class DirectExecution extends DirectCall {
  /** No link takes a longer message at once. */
  private static final long MAX_MESSAGE_BYTES = 128 << 10;

  final Schedule schedule;
  private final ExecutionPool pool;
  final int rank;
  final int kernel;
  private final ScheduleStep[] steps;

  /** For each step with a message: the engine's peer, and the envelope but for its tag. */
  final int[] peers;

  final long[] envelopes;

  /** The step at which the last run stopped. */
  int next;

  /** What that run left in the scratch memory, if it stopped early. */
  Memory leftInScratch = Memory.NONE;

  /** The schedule must be {@linkplain #suits suitable}. */
  DirectExecution(ExecutionPool pool, Schedule written, Participants participants, int kernel) {
    this.schedule = written.withReceivesLast();
    this.pool = pool;
    this.rank = participants.rank();
    this.kernel = kernel;
    this.steps = new ScheduleStep[schedule.length()];
    this.peers = new int[steps.length];
    this.envelopes = new long[steps.length];
    for (int i = 0; i < steps.length; i++) {
      ScheduleStep step = schedule.step(i);
      steps[i] = step;
      if (step.kind == SEND || step.kind == RECEIVE || step.kind == BEGIN_RECEIVE_COMBINE) {
        peers[i] = participants.peer(step.peer);
        envelopes[i] = participants.envelope(step.kind == SEND ? step.peer : rank, 0);
      }
    }
  }

  /** Whether all its messages are short, and all its arithmetic is that of this native loop. */
  static boolean suits(Schedule schedule, int kernel) {
    for (int i = 0; i < schedule.length(); i++) {
      ScheduleStep step = schedule.step(i);
      boolean combines = step.kind == COMBINE || step.kind == BEGIN_RECEIVE_COMBINE;
      if ((step.kind != COPY && step.length > MAX_MESSAGE_BYTES)
          || (combines && kernel == NativeKernels.NONE)) {
        return false;
      }
    }
    return schedule.scratchBytes() <= ExecutionPool.DIRECT_SCRATCH_BYTES;
  }

  boolean isFinished() {
    return next == steps.length;
  }

  @Override
  protected void run(Protocol protocol, int polls, int tag, Memory input, Memory output) {
    pool.reserveDirectScratch(schedule.scratchBytes());
    int at = 0;
    for (; at < steps.length; at++) {
      ScheduleStep step = steps[at];
      ScheduleStep.Kind kind = step.kind;
      if (kind == SEND) {
        Memory from = memory(step.from, input, output);
        if (!protocol.sendAtOnce(
            peers[at], envelopes[at] | tag, rank, from, offset(step.from), step.length)) {
          break;
        }
      } else if (kind == RECEIVE || kind == BEGIN_RECEIVE_COMBINE) {
        NextFrame message = protocol.awaitMessage(peers[at], envelopes[at] | tag, step.peer, polls);
        if (message == null || message.length != step.length) {
          break;
        }
        if (kind == RECEIVE) {
          message.copyTo(memory(step.to, input, output), offset(step.to));
        } else {
          combine(step, message, memory(step.from, input, output), memory(step.to, input, output));
        }
        protocol.received(peers[at], message);
      } else if (kind == COPY || kind == COMBINE) {
        runLocally(step, input, output);
      }
    }
    next = at;
    if (at < steps.length) {
      saveScratch(at);
    }
  }

  private void combine(ScheduleStep step, NextFrame message, Memory ours, Memory target) {
    for (int done = 0; done < message.length; ) {
      int there = done < message.written ? message.written : message.awaitMoreThan(done);
      long own = offset(step.from) + done;
      long theirs = message.offset + done;
      NativeKernels.apply(
          kernel,
          step.oursFirst ? ours : message.memory,
          step.oursFirst ? own : theirs,
          step.oursFirst ? message.memory : ours,
          step.oursFirst ? theirs : own,
          target,
          offset(step.to) + done,
          there - done);
      done = there;
    }
  }

  private void runLocally(ScheduleStep step, Memory input, Memory output) {
    Memory from = memory(step.from, input, output);
    Memory to = memory(step.to, input, output);
    if (step.kind == COPY) {
      Memory.copy(from, offset(step.from), to, offset(step.to), step.length);
    } else {
      Memory operand = memory(step.operand, input, output);
      NativeKernels.apply(
          kernel,
          from,
          offset(step.from),
          operand,
          offset(step.operand),
          to,
          offset(step.to),
          step.length);
    }
  }

  /** Copies what earlier steps have written there, as another thread may use that memory next. */
  private void saveScratch(int stoppedAt) {
    long written = 0;
    for (int i = 0; i < stoppedAt; i++) {
      ScheduleStep step = steps[i];
      boolean writes =
          step.kind != SEND && step.kind != AWAIT && step.kind != FINISH_RECEIVE_COMBINE;
      if (writes && Schedule.space(step.to) == Schedule.SCRATCH) {
        written = Math.max(written, offset(step.to) + step.length);
      }
    }
    if (written > 0) {
      leftInScratch = Memory.wrap(new byte[(int) written]);
      Memory.copy(pool.directScratch(), 0, leftInScratch, 0, written);
    }
  }

  private Memory memory(long address, Memory input, Memory output) {
    long space = Schedule.space(address);
    return space == Schedule.INPUT
        ? input
        : space == Schedule.OUTPUT ? output : pool.directScratch();
  }
}
