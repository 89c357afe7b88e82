package dev.muster.comm;

import dev.muster.collective.BlockLayout;
import dev.muster.collective.Participants;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.allgather.AllGatherAlgorithms;
import dev.muster.collective.algorithm.barrier.BarrierAlgorithms;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.diagnosis.CallSite;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All ranks of a communicator, both groups of an intercommunicator included, with their contexts.
 *
 * <p>A context keeps a communicator's messages apart from all others. Each rank picks the one that
 * it receives under, and tells the others, so ranks need not agree, and threads that make
 * communicators at the same time cannot race. None is reused, so no stale message can ever match.
 */
final class Circle implements Participants {
  /** What a rank's consecutive contexts for one communicator carry. */
  static final int MESSAGES = 0;

  static final int COLLECTIVES = 1;
  private static final int ASIDE = 2;
  static final int CONTEXTS = 4;

  final Shared shared;
  final Members members;
  final Subgroup subgroup;
  private final int rank;
  private final int context;

  /** Null if all ranks picked the same, as they usually do. */
  private final int @Nullable [] contexts;

  /** Ranks call collectives in the same order, so counting them gives each its own tags. */
  private int calls;

  private Circle(Shared shared, Members members, int rank, int context, int @Nullable [] contexts) {
    this.shared = shared;
    this.members = members;
    this.rank = rank;
    this.context = context;
    this.contexts = contexts;
    this.subgroup = team(0, members.size());
  }

  static Circle predefined(Shared shared, Members members, int rank, int context) {
    return new Circle(shared, members, rank, context, null);
  }

  static Circle of(Shared shared, Members members, int rank, int[] contexts) {
    boolean same = Arrays.stream(contexts).allMatch(context -> context == contexts[rank]);
    return new Circle(shared, members, rank, contexts[rank], same ? null : contexts);
  }

  /** The circle of some of these ranks, ours among them, given each rank's new context. */
  Circle select(int[] ranks, IntUnaryOperator contextOfRank) {
    Members chosen = members.select(Arrays.stream(ranks));
    int[] picked = Arrays.stream(ranks).map(contextOfRank).toArray();
    return of(shared, chosen, chosen.rankOf(peer(rank)), picked);
  }

  /** The same ranks, under contexts that neither the program's messages nor its collectives use. */
  Circle aside() {
    int[] shifted =
        contexts == null ? null : Arrays.stream(contexts).map(each -> each + ASIDE).toArray();
    return new Circle(shared, members, rank, context + ASIDE, shifted);
  }

  /** A run of the ranks. */
  Subgroup team(int first, int size) {
    int place = rank >= first && rank < first + size ? rank - first : Subgroup.NOT_A_MEMBER;
    return Subgroup.of(
        place,
        first,
        size,
        member -> shared.roster.hostOf(members.peer(member)),
        !shared.roster.spansJobs(members));
  }

  int size() {
    return members.size();
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int peer(int other) {
    return members.peer(other);
  }

  @Override
  public long envelope(int receiver, int tag) {
    return envelope(receiver, COLLECTIVES, tag);
  }

  long envelope(int receiver, int purpose, int tag) {
    return Envelope.of((contexts == null ? context : contexts[receiver]) + purpose, tag);
  }

  /** Whether the caller is to {@link #compare} each collective first. */
  boolean isChecked() {
    return shared.checker != null;
  }

  /** Where the program made the call that is under way. */
  CallSite site() {
    return shared.locator.here();
  }

  /** Has the ranks compare their next collective. */
  void compare(Intent intent, boolean blocking) {
    Comparison comparison =
        new Comparison(this, CollectiveTag.COMPARISON.of(calls), intent, blocking);
    shared.engine.start(comparison);
    if (blocking) {
      shared.engine.await(comparison);
    }
  }

  /** Starts a collective whose schedule is written; and completes it, if it is blocking. */
  Operation run(
      CollectiveTag tag,
      ScheduleExecution execution,
      Memory input,
      Memory output,
      boolean blocking) {
    execution.prepare(this, tag.of(calls++), input, output);
    shared.engine.start(execution);
    if (!blocking) {
      return execution;
    }
    shared.requests.await(execution);
    return Operation.DONE;
  }

  /** The barrier of Finalize, which ranks meet in however many collectives each has called. */
  void finalizeBarrier() {
    if (isChecked()) {
      compare(Intent.of(site(), "Finalize"), true);
    }
    ScheduleExecution execution = shared.executions.take();
    BarrierAlgorithms.write(execution.begin(subgroup));
    execution.prepare(this, CollectiveTag.FINALIZE.of(0), Memory.NONE, Memory.NONE);
    shared.engine.start(execution);
    shared.requests.await(execution);
  }

  /** Starts giving every rank the numbers of all: as many from each, and ours are in place. */
  Operation share(String call, int[] numbers, boolean blocking) {
    if (isChecked()) {
      compare(Intent.of(site(), call), blocking);
    }
    ScheduleExecution execution = shared.executions.take();
    long each = (long) Integer.BYTES * (numbers.length / size());
    BlockLayout blocks = BlockLayout.even(Schedule.OUTPUT, size(), each);
    AllGatherAlgorithms.write(execution.begin(subgroup), blocks.at(rank), blocks);
    return run(
        CollectiveTag.LIBRARY_EXCHANGE, execution, Memory.NONE, Memory.wrap(numbers), blocking);
  }
}
