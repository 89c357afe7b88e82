package dev.muster.context;

import dev.muster.check.CallDescription;
import dev.muster.check.CollectiveCheck;
import dev.muster.collective.BlockLayout;
import dev.muster.collective.Participants;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.allgather.AllGatherAlgorithms;
import dev.muster.collective.algorithm.allreduce.AllReduceAlgorithms;
import dev.muster.collective.schedule.CachedSchedule;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallSite;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import dev.muster.memory.RawMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All ranks of a communicator, with the context id under which each receives. For an
 * intercommunicator these are both groups, one after the other.
 *
 * <p>A context id keeps a communicator's messages apart from all others. Each rank picks its own
 * and tells the others. So ranks need not agree on one, and threads that create communicators at
 * the same time cannot race.
 */
public final class CommunicatorContext implements Participants {
  private final RankResources resources;
  private final ProcessGroup members;
  private final Subgroup subgroup;
  private final int rank;
  private final int ownId;

  /** The id of each rank. It is null if all picked the same, as they usually do. */
  private final int @Nullable [] ids;

  /** Ranks call collectives in the same order, so this count gives each call a tag of its own. */
  private int blockingCollectives;

  /** If it is not null, it holds that count, so that native code can make such calls too. */
  private @Nullable MemorySegment sharedCount;

  private long sharedCountAddress;

  private int nonblockingCollectives;
  private int persistentCollectives;

  private CommunicatorContext(
      RankResources resources, ProcessGroup members, int rank, int ownId, int @Nullable [] ids) {
    this(resources, members, rank, ownId, ids, rank);
  }

  /** {@code place} is the rank whose part in a collective this one takes. */
  private CommunicatorContext(
      RankResources resources,
      ProcessGroup members,
      int rank,
      int ownId,
      int @Nullable [] ids,
      int place) {
    this.resources = resources;
    this.members = members;
    this.rank = rank;
    this.ownId = ownId;
    this.ids = ids;
    this.subgroup = subgroup(place, 0, members.size());
  }

  /** The context of a predefined communicator, whose id is the same in every rank. */
  public static CommunicatorContext predefined(
      RankResources resources, ProcessGroup members, int rank, int id) {
    return new CommunicatorContext(resources, members, rank, id, null);
  }

  /**
   * A context of two ranks that are both this process. It takes the part of rank 0, and what it
   * sends in a collective comes back as if rank 1 had sent it.
   */
  public static CommunicatorContext echoing(RankResources resources, int id) {
    int self = resources.peers().self();
    return new CommunicatorContext(resources, ProcessGroup.of(self, self), 1, id, null, 0);
  }

  /** The context of a new communicator, given the id that each of its ranks picked. */
  public static CommunicatorContext of(
      RankResources resources, ProcessGroup members, int rank, int[] ids) {
    Arrays.stream(ids).forEach(ContextIds::check);
    boolean same = Arrays.stream(ids).allMatch(id -> id == ids[rank]);
    return new CommunicatorContext(resources, members, rank, ids[rank], same ? null : ids);
  }

  /** The context of some of these ranks, which include this one, given the new id of each. */
  public CommunicatorContext select(int[] ranks, IntUnaryOperator idOfRank) {
    ProcessGroup chosen = members.select(Arrays.stream(ranks));
    int[] picked = Arrays.stream(ranks).map(idOfRank).toArray();
    return of(resources, chosen, chosen.rankOf(peer(rank)), picked);
  }

  /** The same ranks, under ids that neither the program's messages nor its collectives use. */
  public CommunicatorContext internal() {
    int[] shifted =
        ids == null ? null : Arrays.stream(ids).map(id -> id + ContextIds.INTERNAL).toArray();
    return new CommunicatorContext(resources, members, rank, ownId + ContextIds.INTERNAL, shifted);
  }

  public RankResources resources() {
    return resources;
  }

  public ProcessGroup members() {
    return members;
  }

  public int size() {
    return members.size();
  }

  /** Whether some of the ranks belong to a remote job. */
  public boolean spansJobs() {
    return resources.peers().spansJobs(members);
  }

  /** All ranks, as the algorithms of collectives see them. */
  public Subgroup subgroup() {
    return subgroup;
  }

  /** As {@link #subgroup()}, for {@code size} consecutive ranks. */
  Subgroup subgroup(int first, int size) {
    return subgroup(
        rank >= first && rank < first + size ? rank - first : Subgroup.NOT_A_MEMBER, first, size);
  }

  private Subgroup subgroup(int place, int first, int size) {
    return Subgroup.of(
        place, first, size, member -> resources.peers().hostOf(members.peer(member)), !spansJobs());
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
    return Envelope.of(idOf(receiver) + ContextIds.COLLECTIVE, tag);
  }

  /** The envelope under which a rank receives the point-to-point messages with this tag. */
  public long pointToPointEnvelope(int receiver, int tag) {
    return Envelope.of(idOf(receiver) + ContextIds.POINT_TO_POINT, tag);
  }

  /**
   * The envelope under which a rank's partitioned receives meet the sends with this tag.
   * Partitioned messages have the complements of the communicator's ids, so no other receive
   * matches them.
   */
  public long partitionedEnvelope(int receiver, int tag) {
    return Envelope.of(~idOf(receiver), tag);
  }

  /** The envelope under which a rank receives the partitions of the send with this number. */
  public long partitionEnvelope(int receiver, int send) {
    return Envelope.of(~(idOf(receiver) + 1), send);
  }

  private int idOf(int receiver) {
    return ids == null ? ownId : ids[receiver];
  }

  /** Whether each collective must be preceded by {@link #checkSameCall}. */
  public boolean isChecked() {
    return resources.isChecked();
  }

  /** Where the program made the call that is under way. */
  public CallSite callSite() {
    return resources.locator().here();
  }

  /** Fails the job unless the next collective of every rank has this description. */
  public void checkSameCall(CallDescription call, CollectiveMode mode) {
    int tag = CollectiveTag.CHECK.of(blockingCollectives + nonblockingCollectives);
    CallDescription form =
        mode.isBlocking()
            ? call
            : mode == CollectiveMode.PERSISTENT ? call.persistent() : call.nonblocking();
    CollectiveCheck check = new CollectiveCheck(this, size(), tag, form);
    resources.engine().start(check);
    if (mode.isBlocking()) {
      resources.engine().await(check);
    }
  }

  /** Runs the next blocking collective from a schedule that was kept. */
  public void run(CollectiveTag kind, CachedSchedule schedule, Memory input, Memory output) {
    int number = nextNumber(CollectiveMode.BLOCKING);
    ScheduleExecution rest =
        schedule.isEmpty() ? null : schedule.run(kind.of(number), input, output);
    if (rest != null) {
      await(rest);
    }
  }

  /** Runs the next blocking collective from the step at which native code has stopped. */
  public void resume(
      CollectiveTag kind,
      CachedSchedule schedule,
      int step,
      Memory scratch,
      Memory input,
      Memory output) {
    await(
        schedule.resume(
            kind.of(nextNumber(CollectiveMode.BLOCKING)), step, scratch, input, output));
  }

  private void await(ScheduleExecution rest) {
    resources.engine().start(rest);
    resources.requests().await(rest);
  }

  /** Starts the next collective, whose schedule is written, and waits for it if the mode blocks. */
  public Operation run(
      CollectiveTag kind,
      CollectiveMode mode,
      ScheduleExecution execution,
      Memory input,
      Memory output) {
    if (mode == CollectiveMode.PERSISTENT) {
      countBlockingCollective();
      int tag = kind.ofPersistent(persistentCollectives++);
      return execution.toPersistent(kind.name(), this, tag, input, output);
    }
    CollectiveTag tag = mode == CollectiveMode.INTERNAL ? kind.internal() : kind;
    return execute(tag.of(nextNumber(mode)), mode, execution, input, output);
  }

  /**
   * Nonblocking calls are numbered apart from blocking ones. The standard wants one order of all,
   * but programs that were tested on other MPIs may keep only the order within each kind.
   */
  private int nextNumber(CollectiveMode mode) {
    return mode == CollectiveMode.NONBLOCKING
        ? 2 * nonblockingCollectives++ + 1
        : 2 * countBlockingCollective();
  }

  /** Returns the count before this one. */
  private int countBlockingCollective() {
    if (sharedCountAddress == 0) {
      return blockingCollectives++;
    }
    int count = RawMemory.getInt(sharedCountAddress);
    RawMemory.setInt(sharedCountAddress, count + 1);
    return count;
  }

  /**
   * Returns the address of an int that counts the blocking collectives. It lasts as long as this.
   */
  public long shareCount() {
    assert !isChecked() : "a check reads the field";
    if (sharedCount == null) {
      sharedCount = Arena.ofAuto().allocate(Integer.BYTES, Integer.BYTES);
      sharedCountAddress = sharedCount.address();
      RawMemory.setInt(sharedCountAddress, blockingCollectives);
    }
    return sharedCountAddress;
  }

  /**
   * The barrier of Finalize, which also returns whether any rank gave true. Its tag is the same
   * however many collectives a rank has called.
   */
  public boolean finalizeBarrier(boolean vote) {
    if (isChecked()) {
      checkSameCall(CallDescription.of(callSite(), "Finalize"), CollectiveMode.INTERNAL);
    }
    int[] any = {vote ? 1 : 0};
    ScheduleExecution execution = resources.executions().take();
    Schedule schedule = execution.begin(subgroup, PredefinedOp.MAX, Primitive.INT);
    AllReduceAlgorithms.write(schedule, Schedule.OUTPUT, Schedule.OUTPUT, Integer.BYTES);
    execute(
        CollectiveTag.FINALIZE.of(0),
        CollectiveMode.INTERNAL,
        execution,
        Memory.NONE,
        Memory.wrap(any));
    return any[0] != 0;
  }

  /**
   * An allgather in place, for the calls that create communicators.
   *
   * @param call what {@code MUSTER_CHECK} compares between the ranks
   * @param values an equal number for each rank, of which this rank has filled in its own
   */
  public Operation allGather(String call, int[] values, CollectiveMode mode) {
    if (isChecked()) {
      checkSameCall(CallDescription.of(callSite(), call), mode);
    }
    ScheduleExecution execution = allGatherSchedule(subgroup, values);
    return run(CollectiveTag.INTERNAL_EXCHANGE, mode, execution, Memory.NONE, Memory.wrap(values));
  }

  /**
   * A blocking {@link #allGather} that only some ranks call. It does not count among the
   * communicator's collectives, so the caller gives the tag.
   *
   * @param place the index of this rank in {@code ranks}
   */
  public void allGatherAmong(int[] ranks, int place, int tag, int[] values) {
    ScheduleExecution execution = allGatherSchedule(subgroup.subset(place, ranks), values);
    internal().execute(tag, CollectiveMode.INTERNAL, execution, Memory.NONE, Memory.wrap(values));
  }

  private ScheduleExecution allGatherSchedule(Subgroup among, int[] values) {
    ScheduleExecution execution = resources.executions().take();
    long bytesEach = (long) Integer.BYTES * (values.length / among.size());
    BlockLayout blocks = BlockLayout.even(Schedule.OUTPUT, among.size(), bytesEach);
    AllGatherAlgorithms.write(execution.begin(among), blocks.at(among.rank()), blocks);
    return execution;
  }

  private Operation execute(
      int tag, CollectiveMode mode, ScheduleExecution execution, Memory input, Memory output) {
    execution.prepare(this, tag, input, output);
    resources.engine().start(execution);
    if (!mode.isBlocking()) {
      return execution;
    }
    resources.requests().await(execution);
    return Operation.DONE;
  }
}
