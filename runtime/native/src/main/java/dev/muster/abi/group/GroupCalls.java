package dev.muster.abi.group;

import static dev.muster.abi.constant.Constants.MPI_CONGRUENT;
import static dev.muster.abi.constant.Constants.MPI_IDENT;
import static dev.muster.abi.constant.Constants.MPI_SIMILAR;
import static dev.muster.abi.constant.Constants.MPI_UNEQUAL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.RankConstants;
import dev.muster.abi.process.ThisRank;
import dev.muster.group.CompareResult;
import dev.muster.group.GroupConstructors;
import java.util.Arrays;

/** The calls on groups. */
public final class GroupCalls {
  private GroupCalls() {}

  public static int groupSize(Group group) {
    return group.members.size();
  }

  public static int groupRank(Group group) {
    return ThisRank.WORLD_MODEL.rankIn(group.members);
  }

  public static void groupTranslateRanks(
      Group from, int count, IntegerPointer ranks, Group to, IntegerPointer translated) {
    int[] given = Arrays.stream(ranks.ints(count)).map(RankConstants::translate).toArray();
    translated.fill(
        Arrays.stream(GroupConstructors.translate(from.members, given, to.members))
            .map(RankConstants::translate)
            .toArray(),
        count);
  }

  public static int groupCompare(Group first, Group second) {
    return constantOf(CompareResult.of(first.members, second.members));
  }

  public static int constantOf(CompareResult result) {
    return switch (result) {
      case IDENTICAL -> MPI_IDENT;
      case CONGRUENT -> MPI_CONGRUENT;
      case SIMILAR -> MPI_SIMILAR;
      case UNEQUAL -> MPI_UNEQUAL;
    };
  }

  public static Group groupUnion(Group first, Group second) {
    return (first.session == null ? second : first)
        .derive(GroupConstructors.union(first.members, second.members));
  }

  public static Group groupIntersection(Group first, Group second) {
    return first.derive(GroupConstructors.intersection(first.members, second.members));
  }

  public static Group groupDifference(Group first, Group second) {
    return first.derive(GroupConstructors.difference(first.members, second.members));
  }

  public static Group groupIncl(Group group, int count, IntegerPointer ranks) {
    return group.derive(GroupConstructors.include(group.members, ranks.ints(count)));
  }

  public static Group groupExcl(Group group, int count, IntegerPointer ranks) {
    return group.derive(GroupConstructors.exclude(group.members, ranks.ints(count)));
  }

  public static Group groupRangeIncl(Group group, int count, IntegerPointer ranges) {
    return group.derive(GroupConstructors.include(group.members, expand(group, count, ranges)));
  }

  public static Group groupRangeExcl(Group group, int count, IntegerPointer ranges) {
    return group.derive(GroupConstructors.exclude(group.members, expand(group, count, ranges)));
  }

  private static int[] expand(Group group, int count, IntegerPointer ranges) {
    int[] all = ranges.ints(3L * count);
    int[][] triples = new int[count][];
    Arrays.setAll(triples, i -> Arrays.copyOfRange(all, 3 * i, 3 * i + 3));
    return GroupConstructors.expand(group.members, triples);
  }

  public static void groupFree(IntegerPointer group) {
    Group.HANDLES.freeEvenIfPredefined(group);
  }
}
