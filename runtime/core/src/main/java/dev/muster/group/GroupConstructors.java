package dev.muster.group;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes groups of other groups. */
public final class GroupConstructors {
  private GroupConstructors() {}

  /** All of the first, and then the rest of the second. */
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

  /** The ranks that triples of first, last and stride stand for. */
  public static int[] expand(ProcessGroup group, int @Nullable [][] ranges) {
    int[][] triples = Arguments.given("ranges", ranges);
    IntStream.Builder ranks = IntStream.builder();
    long count = 0;
    for (int i = 0; i < triples.length; i++) {
      int[] range = Arguments.array("ranges[" + i + "]", triples[i], 3);
      long way = (long) range[1] - range[0];
      if (range[2] == 0 || way * range[2] < 0) {
        throw new CallException(
            ErrorClass.ARG,
            "ranges[%d] is %s: its stride does not lead from its first rank to its last"
                .formatted(i, Arrays.toString(range)));
      }
      // One more than the group has is enough for a check to find a rank that is wrong.
      for (long step = 0; step <= way / range[2] && count++ <= group.size(); step++) {
        ranks.add((int) (range[0] + step * range[2]));
      }
    }
    return ranks.build().toArray();
  }

  /** The ranks in {@code to} of some in {@code from}. */
  public static int[] translate(ProcessGroup from, int @Nullable [] ranks, ProcessGroup to) {
    return Arrays.stream(Arguments.array("ranks", ranks, 0))
        .map(
            rank ->
                rank == SpecialRanks.PROC_NULL ? rank : to.rankOf(from.peer(within(from, rank))))
        .toArray();
  }

  private static BitSet distinct(ProcessGroup group, int[] ranks) {
    BitSet seen = new BitSet();
    for (int rank : ranks) {
      if (seen.get(within(group, rank))) {
        throw new CallException(ErrorClass.RANK, "rank " + rank + " is listed twice");
      }
      seen.set(rank);
    }
    return seen;
  }

  private static int within(ProcessGroup group, int rank) {
    if (rank < 0 || rank >= group.size()) {
      throw new CallException(
          ErrorClass.RANK,
          "rank " + rank + " is out of range: the group has " + group.size() + " ranks");
    }
    return rank;
  }
}
