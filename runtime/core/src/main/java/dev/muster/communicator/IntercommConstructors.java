package dev.muster.communicator;

import static java.util.Objects.requireNonNull;

import dev.muster.check.Arguments;
import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.PeerLocations;
import dev.muster.context.RankResources;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.MatchedMessage;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.request.Requests;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The collective calls that join two groups in an intercommunicator, and that merge one. */
public final class IntercommConstructors {
  /**
   * Where a group comes in the context of the intercommunicator. That is also its place after a
   * {@link #merge} to which both groups give the same argument.
   */
  public enum GroupOrder {
    /** The other group must give {@link #SECOND}. */
    FIRST,
    SECOND,
    /** Both groups give this. As in MPICH, the one with the lower process at rank 0 is first. */
    EITHER
  }

  private IntercommConstructors() {}

  /**
   * {@code MPI_Intercomm_create}. The two leaders talk over {@code peerComm}. That and {@code
   * remoteLeader} are used only at the local leader.
   */
  public static Communicator create(
      Communicator local, int leader, Supplier<Communicator> peerComm, int remoteLeader, int tag) {
    Arguments.tag(tag, false);
    return join(
        local, leader, GroupOrder.EITHER, ours -> swap(peerComm.get(), remoteLeader, tag, ours));
  }

  /** {@code MPI_Intercomm_merge}. The group that asks to be high comes second. */
  public static Communicator merge(Communicator inter, boolean high) {
    return requireNonNull(
        CommunicatorConstructors.splitIntoIntra(inter, "merge", 0, high ? 1 : 0, _ -> null));
  }

  /**
   * Makes the intercommunicator of the local group and another group that makes the same call.
   *
   * @param swap is called at the leader, to send bytes to the other leader and return that one's.
   *     It is called a second time if the groups span jobs.
   */
  public static Communicator join(
      Communicator local, int leader, GroupOrder order, UnaryOperator<byte[]> swap) {
    local.state().requireIntra("way to join a third group");
    Arguments.rank(ErrorClass.RANK, "the leader", leader, local.size());
    RankResources resources = local.context().resources();
    PeerLocations peers = resources.peers();
    int[] ids = new int[local.size()];
    ids[local.rank()] = resources.contextIds().allocate();
    local.context().allGather("join", ids, CollectiveMode.INTERNAL);
    GroupWithContexts ours = new GroupWithContexts(local.group(), ids);
    byte[] answer = local.fromRoot(leader, () -> swap.apply(ours.encode(peers)));
    GroupWithContexts theirs = GroupWithContexts.decode(ByteBuffer.wrap(answer), peers);
    boolean first =
        order == GroupOrder.EITHER
            ? peers.precedes(local.group().peer(0), theirs.group().peer(0))
            : order == GroupOrder.FIRST;
    if (theirs.group().peers().anyMatch(local.group()::contains)) {
      throw new CallException(ErrorClass.COMM, "the two groups have a rank in common");
    }
    GroupWithContexts both = first ? ours.followedBy(theirs) : theirs.followedBy(ours);
    if (peers.spansJobs(both.group())) {
      RemoteCardExchange.run(local, leader, swap, theirs.group());
    }
    int rank = first ? local.rank() : theirs.group().size() + local.rank();
    return local.derive(
        CommunicatorContext.of(resources, both.group(), rank, both.contextIds()),
        (first ? ours : theirs).group().size(),
        null);
  }

  /** Sends bytes to a partner that makes the same call, and returns the partner's. */
  static byte[] swap(Communicator peerComm, int partner, int tag, byte[] ours) {
    Arguments.rank(ErrorClass.RANK, "remoteLeader", partner, peerComm.partners().size());
    PointToPoint internal = peerComm.pointToPoint().internal();
    Operation send =
        internal.startSend(Memory.wrap(ours), ours.length, Primitive.BYTE, partner, tag, false);
    MatchedMessage message = internal.matchingProbe(partner, tag);
    byte[] theirs = message.status((_, _, bytes) -> new byte[(int) bytes]);
    Requests requests = peerComm.context().resources().requests();
    requests.await(message.startReceive(Memory.wrap(theirs), theirs.length, Primitive.BYTE));
    requests.await(send);
    return theirs;
  }
}
