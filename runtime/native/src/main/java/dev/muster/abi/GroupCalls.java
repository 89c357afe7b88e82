package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_CONGRUENT;
import static dev.muster.abi.Abi.MPI_IDENT;
import static dev.muster.abi.Abi.MPI_SIMILAR;
import static dev.muster.abi.Abi.MPI_UNEQUAL;

import dev.muster.group.CompareResult;
import dev.muster.group.GroupConstructors;
import java.util.Arrays;

/** Groups. */
final class GroupCalls {
  private GroupCalls() {}

  static int groupSize(Group group) {
    return group.members.size();
  }

  static int groupRank(Group group) {
    return Session.rank().rankIn(group.members);
  }

  static void groupTranslateRanks(
      Group from, int count, Numbers ranks, Group to, Numbers translated) {
    int[] given = Arrays.stream(ranks.ints(count)).map(Ranks::translate).toArray();
    translated.fill(
        Arrays.stream(GroupConstructors.translate(from.members, given, to.members))
            .map(Ranks::translate)
            .toArray(),
        count);
  }

  static int groupCompare(Group first, Group second) {
    return code(CompareResult.of(first.members, second.members));
  }

  static int code(CompareResult likeness) {
    return switch (likeness) {
      case IDENTICAL -> MPI_IDENT;
      case CONGRUENT -> MPI_CONGRUENT;
      case SIMILAR -> MPI_SIMILAR;
      case UNEQUAL -> MPI_UNEQUAL;
    };
  }

  static Group groupUnion(Group first, Group second) {
    return Group.of(GroupConstructors.union(first.members, second.members));
  }

  static Group groupIntersection(Group first, Group second) {
    return Group.of(GroupConstructors.intersection(first.members, second.members));
  }

  static Group groupDifference(Group first, Group second) {
    return Group.of(GroupConstructors.difference(first.members, second.members));
  }

  static Group groupIncl(Group group, int count, Numbers ranks) {
    return Group.of(GroupConstructors.include(group.members, ranks.ints(count)));
  }

  static Group groupExcl(Group group, int count, Numbers ranks) {
    return Group.of(GroupConstructors.exclude(group.members, ranks.ints(count)));
  }

  static Group groupRangeIncl(Group group, int count, Numbers ranges) {
    return Group.of(GroupConstructors.include(group.members, expand(group, count, ranges)));
  }

  static Group groupRangeExcl(Group group, int count, Numbers ranges) {
    return Group.of(GroupConstructors.exclude(group.members, expand(group, count, ranges)));
  }

  private static int[] expand(Group group, int count, Numbers ranges) {
    int[] all = ranges.ints(3L * count);
    int[][] triples = new int[count][];
    Arrays.setAll(triples, i -> Arrays.copyOfRange(all, 3 * i, 3 * i + 3));
    return GroupConstructors.expand(group.members, triples);
  }

  static void groupFree(Numbers group) {
    Group.HANDLES.free(group);
  }
}
