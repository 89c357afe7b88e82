package dev.muster.rank;

import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.os.ThisHost;
import dev.muster.settings.FabricKind;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/**
 * The line about itself and its fabrics that a rank prints in Init when {@code MUSTER_DEBUG} is on.
 */
final class DebugLine {
  private DebugLine() {}

  static String of(Pmi pmi, String host, IntFunction<FabricKind> fabricTo) {
    Map<FabricKind, BitSet> peers = new EnumMap<>(FabricKind.class);
    for (int peer = 0; peer < pmi.size(); peer++) {
      if (peer != pmi.rank()) {
        peers.computeIfAbsent(fabricTo.apply(peer), _ -> new BitSet()).set(peer);
      }
    }
    StringJoiner line = new StringJoiner(", ");
    line.add("muster: rank " + pmi.rank() + " of " + pmi.size() + " on " + host);
    line.add("pid " + ProcessHandle.current().pid());
    line.add("cpus " + ThisHost.allowedCpus());
    peers.forEach((fabric, ranks) -> line.add(fabric + " to " + ranges(ranks)));
    return line.toString();
  }

  private static String ranges(BitSet ranks) {
    StringJoiner ranges = new StringJoiner(",");
    int first = ranks.nextSetBit(0);
    while (first >= 0) {
      int last = ranks.nextClearBit(first) - 1;
      ranges.add(first == last ? "" + first : first + "-" + last);
      first = ranks.nextSetBit(last + 1);
    }
    return ranges.toString();
  }
}
