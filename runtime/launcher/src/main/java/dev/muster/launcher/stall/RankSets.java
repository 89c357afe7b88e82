package dev.muster.launcher.stall;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** Names sets of ranks, in a few words however many they are. */
final class RankSets {
  private static final int PIECES_SHOWN = 6;
  private static final int HOSTS_SHOWN = 3;

  /** The fewest evenly spaced ranks that are shorter as {@code 0,2,...,8}. */
  private static final int SERIES = 5;

  private RankSets() {}

  /** Returns a name such as "rank 3", "ranks 0-3,7" or "ranks 0,2,...,62". */
  static String name(BitSet ranks) {
    int[] all = ranks.stream().toArray();
    List<String> pieces = new ArrayList<>();
    int first = 0;
    while (first < all.length && pieces.size() < PIECES_SHOWN) {
      int last = first;
      int step = first + 1 < all.length ? all[first + 1] - all[first] : 0;
      while (last + 1 < all.length && all[last + 1] - all[last] == step) {
        last++;
      }
      if (step == 1) {
        pieces.add(all[first] + "-" + all[last]);
      } else if (last - first + 1 >= SERIES) {
        pieces.add(all[first] + "," + all[first + 1] + ",...," + all[last]);
      } else {
        pieces.add(String.valueOf(all[first]));
        last = first;
      }
      first = last + 1;
    }
    return (all.length == 1 ? "rank " : "ranks ")
        + String.join(",", pieces)
        + (first < all.length ? " and " + (all.length - first) + " more" : "");
  }

  /** Returns a name such as "rank 3 on host2" or "ranks 0-255 on 16 hosts". */
  static String withHosts(BitSet ranks, IntFunction<String> hostOf) {
    List<String> hosts = ranks.stream().mapToObj(hostOf).distinct().toList();
    return name(ranks)
        + " on "
        + (hosts.size() > HOSTS_SHOWN ? hosts.size() + " hosts" : String.join(", ", hosts));
  }

  /** The form of a verb that agrees with the ranks. */
  static String agree(BitSet ranks, String one, String many) {
    return ranks.cardinality() == 1 ? one : many;
  }

  static BitSet of(Iterable<Integer> ranks) {
    BitSet set = new BitSet();
    ranks.forEach(set::set);
    return set;
  }
}
