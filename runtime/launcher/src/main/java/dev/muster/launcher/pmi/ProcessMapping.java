package dev.muster.launcher.pmi;

import dev.muster.launcher.protocol.Limits;
import java.util.List;
import java.util.Optional;

/**
 * The value from which MPICH learns which ranks share a host: blocks of (first host, hosts, ranks
 * on each), which it repeats until every rank has a host.
 */
public final class ProcessMapping {
  public static final String KEY = "PMI_process_mapping";

  private ProcessMapping() {}

  /** Returns nothing if the value would be too long. MPICH then compares host names instead. */
  public static Optional<String> of(List<Integer> hostOfRank) {
    StringBuilder value = new StringBuilder("(vector");
    int rank = 0;
    while (rank < hostOfRank.size()) {
      int first = hostOfRank.get(rank);
      int each = run(hostOfRank, rank, first);
      int hosts = 0;
      while (run(hostOfRank, rank, first + hosts) == each) {
        hosts++;
        rank += each;
      }
      value.append(",(").append(first).append(',').append(hosts).append(',').append(each);
      value.append(')');
    }
    value.append(')');
    return value.length() < Limits.PMI_VALUE_LENGTH
        ? Optional.of(value.toString())
        : Optional.empty();
  }

  private static int run(List<Integer> hostOfRank, int from, int host) {
    int end = from;
    while (end < hostOfRank.size() && hostOfRank.get(end) == host) {
      end++;
    }
    return end - from;
  }
}
