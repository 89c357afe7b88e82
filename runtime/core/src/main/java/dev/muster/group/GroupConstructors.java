package dev.muster.group;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that make a group from other groups, and that translate ranks between groups. */
public final class GroupConstructors {
  private GroupConstructors() {}

  /** All members of the first group, followed by the other members of the second. */
  public static ProcessGroup union(ProcessGroup a, ProcessGroup b) {
    return ProcessGroup.of(IntStream.concat(a.peers(), difference(b, a).peers()).toArray());
  }

  public static ProcessGroup intersection(ProcessGroup a, ProcessGroup b) {
    return ProcessGroup.of(a.peers().filter(b::contains).toArray());
  }

  public static ProcessGroup difference(ProcessGroup a, ProcessGroup b) {
    return ProcessGroup.of(a.peers().filter(peer -> !b.contains(peer)).toArray());
  }

  public static ProcessGroup include(ProcessGroup group, int @Nullable [] ranks) {
    int[] included = Arguments.array("ranks", ranks, 0);
    distinct(group, included);
    return group.select(Arrays.stream(included));
  }

  public static ProcessGroup exclude(ProcessGroup group, int @Nullable [] ranks) {
    BitSet excluded = distinct(group, Arguments.array("ranks", ranks, 0));
    return group.select(IntStream.range(0, group.size()).filter(rank -> !excluded.get(rank)));
  }

  /** The ranks that the (first, last, stride) triples of {@code MPI_Group_range_incl} stand for. */
  public static int[] expand(ProcessGroup group, int @Nullable [][] ranges) {
    int[][] triples = Arguments.given("ranges", ranges);
    IntStream.Builder ranks = IntStream.builder();
    long count = 0;
    for (int i = 0; i < triples.length; i++) {
      int[] range = Arguments.array("ranges[" + i + "]", triples[i], 3);
      long distance = (long) range[1] - range[0];
      if (range[2] == 0 || distance * range[2] < 0) {
        throw new CallException(
            ErrorClass.ARG,
            "ranges[%d] is %s: its stride does not lead from its first rank to its last"
                .formatted(i, Arrays.toString(range)));
      }
      // Stop at one rank more than the group has: one of those must then fail a later check.
      for (long step = 0; step <= distance / range[2] && count++ <= group.size(); step++) {
        ranks.add((int) (range[0] + step * range[2]));
      }
    }
    return ranks.build().toArray();
  }

  /** {@code MPI_Group_translate_ranks}. */
  public static int[] translate(ProcessGroup from, int @Nullable [] ranks, ProcessGroup to) {
    return Arrays.stream(Arguments.array("ranks", ranks, 0))
        .map(
            rank ->
                rank == SpecialRanks.PROC_NULL
                    ? rank
                    : to.rankOf(from.peer(checkedRank(from, rank))))
        .toArray();
  }

  private static BitSet distinct(ProcessGroup group, int[] ranks) {
    BitSet seen = new BitSet();
    for (int rank : ranks) {
      if (seen.get(checkedRank(group, rank))) {
        throw new CallException(ErrorClass.RANK, "rank " + rank + " is listed twice");
      }
      seen.set(rank);
    }
    return seen;
  }

  private static int checkedRank(ProcessGroup group, int rank) {
    if (rank < 0 || rank >= group.size()) {
      throw new CallException(
          ErrorClass.RANK,
          "rank " + rank + " is out of range: the group has " + group.size() + " ranks");
    }
    return rank;
  }
}
