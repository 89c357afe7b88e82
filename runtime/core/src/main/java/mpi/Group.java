package mpi;

import dev.muster.communicator.GroupCommunicators;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.CompareResult;
import dev.muster.group.GroupConstructors;
import dev.muster.group.ProcessGroup;
import dev.muster.session.OpenSession;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of ranks. Creating a group involves no other rank. */
public final class Group implements Freeable {
  private volatile @Nullable ProcessGroup members;

  /** The session that it stems from, or null if it stems from {@link MPI#Init}. */
  final @Nullable OpenSession session;

  Group(ProcessGroup members, @Nullable OpenSession session) {
    this.session = session;
    this.members = members;
  }

  static ProcessGroup core(String name, @Nullable Group group) {
    ProcessGroup present = group == null ? null : group.members;
    if (present == null) {
      throw new CallException(ErrorClass.GROUP, name + (group == null ? " is null" : " was freed"));
    }
    return present;
  }

  static int code(CompareResult result) {
    return switch (result) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  /** Returns the number of ranks in the group. */
  public int getSize() {
    return Errors.get(() -> core().size());
  }

  /** Returns this process's rank in the group, or {@link MPI#UNDEFINED} if it is not a member. */
  public int getRank() {
    return Errors.get(() -> ThisRank.WORLD_MODEL.rankIn(core()));
  }

  /** Frees the group. It becomes null, unless it is {@link MPI#GROUP_EMPTY}. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void free() {
    if (Errors.get(this::core) != ProcessGroup.EMPTY) {
      members = null;
    }
  }

  /** Returns whether it was freed. */
  public boolean isNull() {
    return members == null;
  }

  /**
   * Translates ranks of {@code group1} to ranks of {@code group2}. A process that is not in {@code
   * group2} gets {@link MPI#UNDEFINED}.
   */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) {
    return Errors.get(
        () -> GroupConstructors.translate(core("group1", group1), ranks1, core("group2", group2)));
  }

  /**
   * Compares two groups. It returns {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}.
   */
  public static int compare(Group group1, Group group2) {
    return Errors.get(() -> code(CompareResult.of(core("group1", group1), core("group2", group2))));
  }

  /** Returns the members of the first group, followed by the other members of the second. */
  public static Group union(Group group1, Group group2) {
    return combine(group1, group2, GroupConstructors::union);
  }

  /** Returns the members of the first group that are also in the second. */
  public static Group intersection(Group group1, Group group2) {
    return combine(group1, group2, GroupConstructors::intersection);
  }

  /** Returns the members of the first group that are not in the second. */
  public static Group difference(Group group1, Group group2) {
    return combine(group1, group2, GroupConstructors::difference);
  }

  /** Returns a group of these ranks, in the order given. */
  public Group incl(int[] ranks) {
    return derive(() -> GroupConstructors.include(core(), ranks));
  }

  /** Returns a group of all ranks but these. */
  public Group excl(int[] ranks) {
    return derive(() -> GroupConstructors.exclude(core(), ranks));
  }

  /** Works like {@link #incl}, for triples of first rank, last rank and stride. */
  public Group rangeIncl(int[][] ranges) {
    return derive(
        () -> GroupConstructors.include(core(), GroupConstructors.expand(core(), ranges)));
  }

  /** Works like {@link #excl}, for triples of first rank, last rank and stride. */
  public Group rangeExcl(int[][] ranges) {
    return derive(
        () -> GroupConstructors.exclude(core(), GroupConstructors.expand(core(), ranges)));
  }

  private ProcessGroup core() {
    return core("the group", this);
  }

  /** Returns the calls that make a communicator of this group. */
  GroupCommunicators communicators() {
    return OpenSession.communicators(ThisRank.WORLD_MODEL, session);
  }

  private Group derive(Supplier<ProcessGroup> members) {
    return new Group(Errors.get(members), session);
  }

  /** {@link MPI#GROUP_EMPTY} stems from no session, so the other group decides. */
  private static Group combine(Group group1, Group group2, BinaryOperator<ProcessGroup> operation) {
    ProcessGroup members =
        Errors.get(() -> operation.apply(core("group1", group1), core("group2", group2)));
    return new Group(members, group1.session == null ? group2.session : group1.session);
  }
}
