package dev.muster.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What one rank did between Init and Finalize.
 *
 * @param nanosByCall the time in each MPI call; the time outside MPI is under the empty name
 */
public record Profile(String host, Map<String, Long> nanosByCall, List<Flow> flows) {
  /** The bytes that the rank sent to one peer. */
  public record Flow(int to, String fabric, long bytes) {}

  double seconds(String call) {
    return nanosByCall.getOrDefault(call, 0L) / 1e9;
  }

  double seconds() {
    return nanosByCall.values().stream().mapToLong(Long::longValue).sum() / 1e9;
  }

  String encode() {
    StringJoiner lines = new StringJoiner("\n").add(host);
    nanosByCall.forEach((call, nanos) -> lines.add(call + "\t" + nanos));
    flows.forEach(flow -> lines.add(flow.fabric + "\t" + flow.bytes + "\t" + flow.to));
    return lines.toString();
  }

  static Profile decode(String text) {
    List<String> lines = List.of(text.split("\n", -1));
    Profile profile = new Profile(lines.getFirst(), new TreeMap<>(), new ArrayList<>());
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split("\t", -1);
      if (fields.length == 2) {
        profile.nanosByCall.put(fields[0], Long.valueOf(fields[1]));
      } else {
        profile.flows.add(
            new Flow(Integer.parseInt(fields[2]), fields[0], Long.parseLong(fields[1])));
      }
    }
    return profile;
  }
}
