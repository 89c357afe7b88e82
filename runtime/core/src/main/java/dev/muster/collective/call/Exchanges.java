package dev.muster.collective.call;

import static java.util.Objects.requireNonNull;

import dev.muster.check.Arguments;
import dev.muster.check.CallDescription;
import dev.muster.check.DataDescription;
import dev.muster.collective.BlockLayout;
import dev.muster.collective.Subgroup;
import dev.muster.collective.algorithm.IntercommAlgorithms;
import dev.muster.collective.algorithm.NeighbourExchange;
import dev.muster.collective.algorithm.allgather.AllGatherAlgorithms;
import dev.muster.collective.algorithm.alltoall.AllToAllAlgorithms;
import dev.muster.collective.algorithm.gather.GatherAlgorithms;
import dev.muster.collective.algorithm.scatter.ScatterAlgorithms;
import dev.muster.collective.call.CollectiveBuffer.Checked;
import dev.muster.collective.call.CollectiveBuffer.Role;
import dev.muster.collective.schedule.Schedule;
import dev.muster.collective.schedule.ScheduleExecution;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CollectiveTag;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's gathers, scatters, all-to-all exchanges and neighbourhood collectives. Where a
 * buffer may be null, null asks for the call to be in place. A call is {@code even} if all blocks
 * have one size, as in {@code MPI_Gather} and unlike {@code MPI_Gatherv}. Within one group, a call
 * has no messages if every rank knows that it has no data.
 */
public final class Exchanges {
  /** Stands for a buffer that this rank does not use in the call. */
  private static final Checked UNUSED =
      new Checked(Memory.NONE, BlockLayout.packed(Schedule.OUTPUT, new long[0]), Primitive.BYTE);

  private final CommunicatorState comm;
  private final CommunicatorContext context;
  private final CollectiveMode mode;
  private final RecentCall recent;

  /** {@code recent} is the one call that it will make, or {@link RecentCall#UNRECORDED}. */
  public Exchanges(CommunicatorState comm, CollectiveMode mode, RecentCall recent) {
    this.recent = recent;
    this.comm = comm;
    this.context = comm.context();
    this.mode = mode;
  }

  public Operation gather(
      @Nullable CollectiveBuffer send, @Nullable CollectiveBuffer receive, int root, boolean even) {
    String call = even ? "gather" : "gatherv";
    RootedBuffers buffers = checkRooted(send, Role.SEND, receive, Role.RECEIVE, root);
    if (comm.isInter()) {
      return betweenGroups(CollectiveTag.GATHER, call, buffers.own(), buffers.all(), root);
    }
    ScheduleExecution execution =
        begin(call, root, even ? buffers.data() : DataDescription.UNKNOWN);
    Schedule schedule = execution.begin(comm.subgroup());
    if (!even || buffers.bytes() > 0) {
      GatherAlgorithms.write(schedule, buffers.at(), buffers.bytes(), buffers.blocks(even), root);
    }
    return run(CollectiveTag.GATHER, execution, buffers.own().memory(), buffers.all().memory());
  }

  public Operation scatter(
      @Nullable CollectiveBuffer send, @Nullable CollectiveBuffer receive, int root, boolean even) {
    String call = even ? "scatter" : "scatterv";
    RootedBuffers buffers = checkRooted(receive, Role.RECEIVE, send, Role.SEND, root);
    if (comm.isInter()) {
      return betweenGroups(CollectiveTag.SCATTER, call, buffers.all(), buffers.own(), root);
    }
    ScheduleExecution execution =
        begin(call, root, even ? buffers.data() : DataDescription.UNKNOWN);
    Schedule schedule = execution.begin(comm.subgroup());
    if (!even || buffers.bytes() > 0) {
      ScatterAlgorithms.write(schedule, buffers.blocks(even), buffers.at(), buffers.bytes(), root);
    }
    return run(CollectiveTag.SCATTER, execution, buffers.all().memory(), buffers.own().memory());
  }

  public Operation allGather(@Nullable CollectiveBuffer send, CollectiveBuffer receive) {
    Checked in = send == null ? UNUSED : send.check(Role.SEND, 1);
    Checked out = receive.check(Role.RECEIVE, comm.partners().size());
    BlockLayout blocks = out.blocks();
    String call = blocks.isEven() ? "allGather" : "allGatherv";
    if (send == null) {
      comm.requireIntra("collectives in place");
    } else if (comm.isInter()) {
      return betweenGroups(
          CollectiveTag.ALL_GATHER,
          call,
          repeated(in, comm.partners().size()),
          out,
          SpecialRanks.ROOT);
    } else {
      Arguments.sameBlock(in.blocks().bytes(0), blocks.bytes(comm.rank()));
    }
    ScheduleExecution execution =
        begin(call, CallDescription.NO_ROOT, DataDescription.of(out.type(), blocks.total()));
    long own = send == null ? blocks.at(comm.rank()) : in.blocks().at(0);
    Schedule schedule = execution.begin(comm.subgroup());
    if (blocks.total() > 0) {
      AllGatherAlgorithms.write(schedule, own, blocks);
    }
    return run(CollectiveTag.ALL_GATHER, execution, in.memory(), out.memory());
  }

  /** {@code MPI_Alltoall} and its variants. */
  public Operation allToAll(@Nullable CollectiveBuffer send, CollectiveBuffer receive) {
    Checked out = receive.check(Role.RECEIVE, comm.partners().size());
    Checked in = send == null ? out : send.check(Role.SEND, comm.partners().size());
    boolean even = out.blocks().isEven();
    String call = even ? "allToAll" : "allToAllv";
    if (send == null) {
      comm.requireIntra("collectives in place");
    } else if (comm.isInter()) {
      return betweenGroups(CollectiveTag.ALL_TO_ALL, call, in, out, SpecialRanks.ROOT);
    }
    long own = out.blocks().bytes(comm.rank());
    Arguments.sameBlock(in.blocks().bytes(comm.rank()), own);
    ScheduleExecution execution =
        begin(
            call,
            CallDescription.NO_ROOT,
            even ? DataDescription.of(in.type(), own) : DataDescription.UNKNOWN);
    Schedule schedule = execution.begin(comm.subgroup());
    if (!even || own > 0) {
      AllToAllAlgorithms.write(schedule, in.blocks(), out.blocks());
    }
    return run(CollectiveTag.ALL_TO_ALL, execution, in.memory(), out.memory());
  }

  public Operation neighbourAllGather(CollectiveBuffer send, CollectiveBuffer receive) {
    Checked in = repeated(send.check(Role.SEND, 1), topology().destinations().length);
    return withNeighbours("neighborAllGather", in, receive);
  }

  public Operation neighbourAllToAll(CollectiveBuffer send, CollectiveBuffer receive) {
    Checked in = send.check(Role.SEND, topology().destinations().length);
    return withNeighbours("neighborAllToAll", in, receive);
  }

  private Operation withNeighbours(String call, Checked in, CollectiveBuffer receive) {
    Topology topology = topology();
    int[] sources = topology.sources();
    Checked out = receive.check(Role.RECEIVE, sources.length);
    ScheduleExecution execution = begin(call, CallDescription.NO_ROOT, DataDescription.UNKNOWN);
    NeighbourExchange.write(
        execution.begin(comm.subgroup()),
        topology.destinations(),
        in.blocks(),
        sources,
        out.blocks(),
        topology instanceof CartesianTopology);
    return run(CollectiveTag.NEIGHBOURS, execution, in.memory(), out.memory());
  }

  private Topology topology() {
    Topology topology = comm.topology();
    if (topology == null) {
      throw new CallException(
          ErrorClass.TOPOLOGY,
          "the communicator has no topology; make one with createCart or createGraph");
    }
    return topology;
  }

  /**
   * The two buffers of a gather or a scatter.
   *
   * @param own the buffer of one block, which the root lacks if the call is in place
   * @param all the buffer of all blocks, which only the root has
   * @param at the position of this rank's own block in the schedule
   * @param bytes the size of that block
   */
  private record RootedBuffers(Checked own, Checked all, long at, long bytes, int ranks) {
    BlockLayout blocks(boolean even) {
      return even && !isUsed(all) ? BlockLayout.even(Schedule.OUTPUT, ranks, bytes) : all.blocks();
    }

    DataDescription data() {
      return DataDescription.of((isUsed(all) ? all : own).type(), bytes);
    }
  }

  private RootedBuffers checkRooted(
      @Nullable CollectiveBuffer one,
      Role oneRole,
      @Nullable CollectiveBuffer all,
      Role allRole,
      int root) {
    int ranks = comm.partners().size();
    boolean isRoot = comm.isRoot(root);
    if (root == SpecialRanks.PROC_NULL) {
      return new RootedBuffers(UNUSED, UNUSED, 0, 0, ranks);
    }
    if ((isRoot ? all : one) == null) {
      throw new CallException(
          ErrorClass.ROOT,
          "root is %d, and this form of the call is for %s"
              .formatted(root, isRoot ? "the other ranks" : "the root alone"));
    }
    Checked own = one == null || root < 0 ? UNUSED : one.check(oneRole, 1);
    Checked whole = all == null || !isRoot ? UNUSED : all.check(allRole, ranks);
    if (!isUsed(own)) {
      int block = Math.max(root, 0);
      return new RootedBuffers(
          own, whole, whole.blocks().at(block), whole.blocks().bytes(block), ranks);
    }
    long bytes = own.blocks().bytes(0);
    if (isRoot) {
      long theirs = whole.blocks().bytes(root);
      boolean sending = oneRole == Role.SEND;
      Arguments.sameBlock(sending ? bytes : theirs, sending ? theirs : bytes);
    }
    return new RootedBuffers(own, whole, own.blocks().at(0), bytes, ranks);
  }

  private Operation betweenGroups(
      CollectiveTag tag, String call, Checked in, Checked out, int root) {
    ScheduleExecution execution = begin(call, CallDescription.NO_ROOT, DataDescription.UNKNOWN);
    IntercommAlgorithms.exchange(
        execution.begin(comm.subgroup()),
        requireNonNull(comm.remoteSubgroup()),
        isUsed(in) ? in.blocks() : null,
        isUsed(out) ? out.blocks() : null,
        root < 0 ? Subgroup.NOT_A_MEMBER : root);
    return run(tag, execution, in.memory(), out.memory());
  }

  private ScheduleExecution begin(String call, int root, DataDescription data) {
    if (context.isChecked()) {
      context.checkSameCall(CallDescription.of(context.callSite(), call, root, null, data), mode);
    }
    return context.resources().executions().take();
  }

  private Operation run(
      CollectiveTag kind, ScheduleExecution execution, Memory input, Memory output) {
    recent.keep(execution, input, output);
    return context.run(kind, mode, execution, input, output);
  }

  private static Checked repeated(Checked one, int times) {
    BlockLayout blocks = BlockLayout.repeated(one.blocks().at(0), times, one.blocks().bytes(0));
    return new Checked(one.memory(), blocks, one.type());
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isUsed(Checked buffer) {
    return buffer != UNUSED;
  }
}
