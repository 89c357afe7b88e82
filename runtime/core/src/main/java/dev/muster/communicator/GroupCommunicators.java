package dev.muster.communicator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.check.Arguments;
import dev.muster.communicator.IntercommConstructors.GroupOrder;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.pointtopoint.BufferedSends;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that make a communicator from groups alone. With no parent to talk over, the members
 * meet under a context id and a tag that are 60 bits of a digest of the group and the program's
 * string. So calls that differ in either can be under way at the same time.
 */
public final class GroupCommunicators {
  /** {@code MPI_MAX_STRINGTAG_LEN} of the standard ABI, in bytes. MPICH's is shorter. */
  public static final int MAX_STRING_TAG = 1024;

  private final RankResources resources;
  private final BufferedSends bufferedSends;
  private final BitSet absent;

  /** Takes the ranks of the job that have exited without starting MPI. */
  public GroupCommunicators(RankResources resources, BufferedSends bufferedSends, BitSet absent) {
    this.resources = resources;
    this.bufferedSends = bufferedSends;
    this.absent = absent;
  }

  /** {@code MPI_Comm_create_from_group}. It returns null to a rank that is not in the group. */
  public @Nullable Communicator create(ProcessGroup group, String stringTag) {
    if (!group.contains(resources.peers().self())) {
      return null;
    }
    Meeting meeting = meeting(group, stringTag);
    return meeting.comm.derive(exchangeIds(meeting), 0, null);
  }

  /**
   * {@code MPI_Intercomm_create_from_groups}. The remote group and its leader are used only at the
   * local leader. It returns null if the local group is empty.
   */
  public @Nullable Communicator createInter(
      ProcessGroup local,
      int leader,
      Supplier<ProcessGroup> remote,
      int remoteLeader,
      String stringTag) {
    if (local.size() == 0) {
      return null;
    }
    if (!local.contains(resources.peers().self())) {
      throw new CallException(ErrorClass.GROUP, "this rank is not in the local group");
    }
    return IntercommConstructors.join(
        Communicator.predefined(exchangeIds(meeting(local, stringTag)), bufferedSends),
        leader,
        GroupOrder.EITHER,
        ours -> swap(remote.get(), remoteLeader, stringTag, ours));
  }

  private byte[] swap(ProcessGroup remote, int remoteLeader, String stringTag, byte[] ours) {
    Arguments.rank(ErrorClass.RANK, "the remote leader", remoteLeader, remote.size());
    int self = resources.peers().self();
    int other = remote.peer(remoteLeader);
    if (other == self) {
      throw new CallException(ErrorClass.GROUP, "the two groups have the same leader");
    }
    boolean first = resources.peers().precedes(self, other);
    Meeting leaders =
        meeting(first ? ProcessGroup.of(self, other) : ProcessGroup.of(other, self), stringTag);
    return IntercommConstructors.swap(leaders.comm, first ? 1 : 0, leaders.tag, ours);
  }

  /** Where the members of a group talk before they have a communicator. */
  private record Meeting(Communicator comm, int tag) {}

  private Meeting meeting(ProcessGroup group, String stringTag) {
    byte[] text = stringTag.getBytes(UTF_8);
    if (text.length > MAX_STRING_TAG) {
      throw new CallException(
          ErrorClass.ARG,
          "stringtag has " + text.length + " bytes, and may have " + MAX_STRING_TAG);
    }
    int peer = group.peers().filter(absent::get).findFirst().orElse(-1);
    if (peer >= 0) {
      throw new CallException(
          ErrorClass.GROUP,
          "the group has rank " + peer + " of the job, which has exited without starting MPI");
    }
    byte[] members = resources.peers().encode(group);
    UUID digest =
        UUID.nameUUIDFromBytes(
            ByteBuffer.allocate(Integer.BYTES + text.length + members.length)
                .putInt(text.length)
                .put(text)
                .put(members)
                .array());
    // These two words of a UUID have none of its fixed bits.
    int id = ContextIds.unallocated((int) (digest.getMostSignificantBits() >> Integer.SIZE));
    int tag = (int) digest.getLeastSignificantBits() & Integer.MAX_VALUE;
    CommunicatorContext context =
        CommunicatorContext.predefined(
            resources, group, group.rankOf(resources.peers().self()), id);
    return new Meeting(Communicator.predefined(context, bufferedSends), tag);
  }

  private CommunicatorContext exchangeIds(Meeting meeting) {
    CommunicatorContext context = meeting.comm.context();
    int[] ids = new int[context.size()];
    ids[context.rank()] = resources.contextIds().allocate();
    context.allGatherAmong(
        IntStream.range(0, ids.length).toArray(), context.rank(), meeting.tag, ids);
    return CommunicatorContext.of(resources, context.members(), context.rank(), ids);
  }
}
