package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.CompareResult;
import dev.muster.group.GroupConstructors;
import dev.muster.group.ProcessGroup;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An ordered set of ranks. Making one involves no other rank. */
public final class Group implements Freeable {
  private volatile @Nullable ProcessGroup members;

  Group(ProcessGroup members) {
    this.members = members;
  }

  static ProcessGroup core(String name, @Nullable Group group) {
    ProcessGroup present = group == null ? null : group.members;
    if (present == null) {
      throw new CallException(ErrorClass.GROUP, name + (group == null ? " is null" : " was freed"));
    }
    return present;
  }

  static int code(CompareResult likeness) {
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
    if (Errors.get(this::core) != ProcessGroup.EMPTY) {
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
        () -> GroupConstructors.translate(core("group1", group1), ranks1, core("group2", group2)));
  }

  /** {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}. */
  public static int compare(Group group1, Group group2) {
    return Errors.get(() -> code(CompareResult.of(core("group1", group1), core("group2", group2))));
  }

  /** All of the first, and then the rest of the second. */
  public static Group union(Group group1, Group group2) {
    return of(() -> GroupConstructors.union(core("group1", group1), core("group2", group2)));
  }

  /** Those of the first that are in the second. */
  public static Group intersection(Group group1, Group group2) {
    return of(() -> GroupConstructors.intersection(core("group1", group1), core("group2", group2)));
  }

  /** Those of the first that are not in the second. */
  public static Group difference(Group group1, Group group2) {
    return of(() -> GroupConstructors.difference(core("group1", group1), core("group2", group2)));
  }

  /** Some of the ranks, in the order given. */
  public Group incl(int[] ranks) {
    return of(() -> GroupConstructors.include(core(), ranks));
  }

  /** All but some of the ranks. */
  public Group excl(int[] ranks) {
    return of(() -> GroupConstructors.exclude(core(), ranks));
  }

  /** As {@link #incl}, for triples of first rank, last rank and stride. */
  public Group rangeIncl(int[][] ranges) {
    return of(() -> GroupConstructors.include(core(), GroupConstructors.expand(core(), ranges)));
  }

  /** As {@link #excl}, for triples of first rank, last rank and stride. */
  public Group rangeExcl(int[][] ranges) {
    return of(() -> GroupConstructors.exclude(core(), GroupConstructors.expand(core(), ranges)));
  }

  private ProcessGroup core() {
    return core("the group", this);
  }

  private static Group of(Supplier<ProcessGroup> members) {
    return new Group(Errors.get(members));
  }
}
