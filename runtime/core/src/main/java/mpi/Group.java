package mpi;

import dev.muster.comm.Groups;
import dev.muster.comm.Likeness;
import dev.muster.comm.Members;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of ranks. Making one involves no other rank. */
public final class Group implements Freeable {
  private volatile @Nullable Members members;

  Group(Members members) {
    this.members = members;
  }

  static Members core(String name, @Nullable Group group) {
    Members present = group == null ? null : group.members;
    if (present == null) {
      throw new CallException(ErrorClass.GROUP, name + (group == null ? " is null" : " was freed"));
    }
    return present;
  }

  static int code(Likeness likeness) {
    return switch (likeness) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  /** How many ranks it has. */
  public int getSize() {
    return Errors.get(() -> core().size());
  }

  /** This rank's number in it, or {@link MPI#UNDEFINED}. */
  public int getRank() {
    return Errors.get(() -> ThisRank.core().rankIn(core()));
  }

  /** Makes the group null, unless it is {@link MPI#GROUP_EMPTY}. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void free() {
    if (Errors.get(this::core) != Members.EMPTY) {
      members = null;
    }
  }

  /** Whether it was freed. */
  public boolean isNull() {
    return members == null;
  }

  /**
   * The ranks in {@code group2} of some in {@code group1}; {@link MPI#UNDEFINED} where it has none.
   */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) {
    return Errors.get(
        () -> Groups.translate(core("group1", group1), ranks1, core("group2", group2)));
  }

  /** {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int compare(Group group1, Group group2) {
    return Errors.get(() -> code(Likeness.of(core("group1", group1), core("group2", group2))));
  }

  /** All of the first, and then the rest of the second. */
  public static Group union(Group group1, Group group2) {
    return of(() -> Groups.union(core("group1", group1), core("group2", group2)));
  }

  /** Those of the first that are in the second. */
  public static Group intersection(Group group1, Group group2) {
    return of(() -> Groups.intersection(core("group1", group1), core("group2", group2)));
  }

  /** Those of the first that are not in the second. */
  public static Group difference(Group group1, Group group2) {
    return of(() -> Groups.difference(core("group1", group1), core("group2", group2)));
  }

  /** Some of the ranks, in the order given. */
  public Group incl(int[] ranks) {
    return of(() -> Groups.include(core(), ranks));
  }

  /** All but some of the ranks. */
  public Group excl(int[] ranks) {
    return of(() -> Groups.exclude(core(), ranks));
  }

  /** As {@link #incl}, for triples of first rank, last rank and stride. */
  public Group rangeIncl(int[][] ranges) {
    return of(() -> Groups.include(core(), Groups.expand(core(), ranges)));
  }

  /** As {@link #excl}, for triples of first rank, last rank and stride. */
  public Group rangeExcl(int[][] ranges) {
    return of(() -> Groups.exclude(core(), Groups.expand(core(), ranges)));
  }

  private Members core() {
    return core("the group", this);
  }

  private static Group of(Supplier<Members> members) {
    return new Group(Errors.get(members));
  }
}
