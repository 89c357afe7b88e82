package dev.muster.communicator;

import dev.muster.check.Arguments;
import dev.muster.collective.call.Collectives;
import dev.muster.collective.call.Exchanges;
import dev.muster.collective.call.RecentCall;
import dev.muster.collective.call.RecentCalls;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.CompareResult;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks whose messages no other communicator sees. In an intercommunicator, the messages
 * go to and from a second, remote group.
 *
 * <p>This class joins a {@link CommunicatorState} with the calls that work on it. New communicators
 * come from {@link CommunicatorConstructors}, {@link IntercommConstructors} and {@link
 * TopologyConstructors}.
 */
public final class Communicator {
  private final CommunicatorState state;
  private final BufferedSends bufferedSends;

  private final RecentCalls recentCalls;

  // These two are kept, so that a blocking call allocates nothing.
  private final PointToPoint pointToPoint;
  private final Collectives collectives;

  private Communicator(CommunicatorState state, BufferedSends bufferedSends) {
    this.state = state;
    this.bufferedSends = bufferedSends;
    this.pointToPoint = new PointToPoint(state, bufferedSends);
    this.recentCalls = new RecentCalls(state.context());
    this.collectives = new Collectives(state, recentCalls);
  }

  /** Makes the world or the self communicator, which needs no message. */
  public static Communicator predefined(CommunicatorContext context, BufferedSends bufferedSends) {
    return new Communicator(new CommunicatorState(context, 0, null), bufferedSends);
  }

  /** Makes a communicator of the same ranks as this one, in a context that they have set up. */
  Communicator duplicate(CommunicatorContext context) {
    return child(context, state.boundary(), state.topology());
  }

  /** As {@link #duplicate}, for another set of ranks. It is collective over the new context. */
  Communicator derive(CommunicatorContext context, int boundary, @Nullable Topology topology) {
    Communicator child = child(context, boundary, topology);
    if (context.spansJobs()) {
      new RemoteConnections(context.resources()).openSockets(context);
    }
    return child;
  }

  private Communicator child(
      CommunicatorContext context, int boundary, @Nullable Topology topology) {
    if (context.spansJobs()) {
      new RemoteConnections(context.resources()).addCommunicator(context);
    }
    return new Communicator(new CommunicatorState(context, boundary, topology), bufferedSends);
  }

  public CommunicatorState state() {
    return state;
  }

  public CommunicatorContext context() {
    return state.context();
  }

  public int rank() {
    return state.rank();
  }

  public int size() {
    return state.size();
  }

  public ProcessGroup group() {
    return state.group();
  }

  /** The group that messages go to: the remote group if there is one, or else {@link #group}. */
  public ProcessGroup partners() {
    return state.partners();
  }

  public boolean isInter() {
    return state.isInter();
  }

  public @Nullable Topology topology() {
    return state.topology();
  }

  public PointToPoint pointToPoint() {
    return pointToPoint;
  }

  /** The blocking barrier, broadcast and reductions. */
  public Collectives collectives() {
    return collectives;
  }

  /** The barrier, broadcast and reductions, in any of their forms. */
  public Collectives collectives(CollectiveMode mode) {
    return mode == CollectiveMode.BLOCKING ? collectives : new Collectives(state, mode);
  }

  /** The gathers, scatters and all-to-all exchanges, in any of their forms. */
  public Exchanges exchanges(CollectiveMode mode) {
    return exchanges(mode, RecentCall.UNRECORDED);
  }

  /** As {@link #exchanges(CollectiveMode)}, for one call that the binding has tried to repeat. */
  public Exchanges exchanges(CollectiveMode mode, RecentCall call) {
    return new Exchanges(state, mode, call);
  }

  /** The blocking collectives that may be repeated. */
  public RecentCalls recentCalls() {
    return recentCalls;
  }

  /** As {@link #collectives()}, for a step within another call; see {@link CollectiveMode}. */
  public Collectives internalCollectives() {
    return new Collectives(state, CollectiveMode.INTERNAL);
  }

  /** As {@link #exchanges}, for a step within another call. */
  public Exchanges internalExchanges() {
    return exchanges(CollectiveMode.INTERNAL);
  }

  /** {@code MPI_Comm_compare}. */
  @SuppressWarnings("ReferenceEquality")
  public CompareResult compareWith(Communicator other) {
    if (this == other) {
      return CompareResult.IDENTICAL;
    }
    if (isInter() != other.isInter()) {
      return CompareResult.UNEQUAL;
    }
    return Collections.max(
        List.of(
            CompareResult.CONGRUENT,
            CompareResult.of(group(), other.group()),
            CompareResult.of(partners(), other.partners())));
  }

  /**
   * Waits for every rank. Afterwards this communicator no longer connects ranks of different jobs,
   * so one may end without failing the other.
   */
  public void disconnect() {
    if (context().spansJobs()) {
      new RemoteConnections(context().resources()).disconnect(context());
    } else {
      internalCollectives().barrier();
    }
  }

  /** As {@link #disconnect}, but does nothing if all ranks belong to one job. */
  public void disconnectRemoteJobs() {
    if (context().spansJobs()) {
      disconnect();
    }
  }

  /** The envelope for a message to a partner, for a task that calls the engine itself. */
  public long envelopeTo(int partner, int tag) {
    return context().pointToPointEnvelope(state.firstPartner() + partner, tag);
  }

  /** The envelope under which this rank receives the messages with this tag. */
  public long ownEnvelope(int tag) {
    return context().pointToPointEnvelope(context().rank(), tag);
  }

  /**
   * Has the root of an intracommunicator do some work, and gives every rank its result. If the work
   * fails, every rank throws the same error. This call is collective.
   */
  public byte[] fromRoot(int root, Supplier<byte[]> work) {
    Arguments.rank(ErrorClass.ROOT, "root", root, size());
    byte[] bytes = new byte[0];
    int[] header = {0, 0}; // the length, and whether the bytes are an error
    if (rank() == root) {
      try {
        bytes = work.get();
      } catch (CallException e) {
        bytes = e.encode();
        header[1] = 1;
      }
      header[0] = bytes.length;
    }
    internalCollectives().broadcast(Memory.wrap(header), 2, Primitive.INT, root);
    bytes = rank() == root ? bytes : new byte[header[0]];
    internalCollectives().broadcast(Memory.wrap(bytes), bytes.length, Primitive.BYTE, root);
    if (header[1] == 1) {
      throw CallException.decode(bytes);
    }
    return bytes;
  }
}
