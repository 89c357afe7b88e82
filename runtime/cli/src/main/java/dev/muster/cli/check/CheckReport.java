package dev.muster.cli.check;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.cli.info.HostFacts;
import dev.muster.launcher.protocol.JobFailure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a check. The components' names are those of {@code muster check --json}.
 *
 * @param failure why the check's job failed; the lists are then empty
 */
public record CheckReport(
    int version,
    List<HostEntry> hosts,
    List<HostPair> pairs,
    List<Finding> findings,
    @Nullable Failure failure) {
  private static final int VERSION = 1;

  /** A host, under its name in the hostfile. */
  public record HostEntry(String name, HostFacts facts) {}

  /**
   * Something that works, but differs from the rest or is slower.
   *
   * @param hosts the indices of the hosts that it is about
   */
  public record Finding(Kind kind, List<Integer> hosts, String message) {}

  /** What differs. */
  public enum Kind {
    FABRIC,
    LATENCY,
    BANDWIDTH,
    HOST
  }

  /** The diagnosis of mpiexec. The host is empty if none is at fault. */
  public record Failure(String reason, String host, String message) {}

  static CheckReport of(List<HostEntry> hosts, List<HostPair> pairs) {
    List<String> names = hosts.stream().map(HostEntry::name).toList();
    List<Finding> findings =
        Stream.concat(
                HostDifferences.among(hosts).stream(), new SlowPairs(names).among(pairs).stream())
            .toList();
    return new CheckReport(VERSION, hosts, pairs, findings, null);
  }

  public static CheckReport of(JobFailure failure) {
    Failure described =
        new Failure(failure.diagnosis().reason(), failure.host(), failure.diagnosis().text());
    return new CheckReport(VERSION, List.of(), List.of(), List.of(), described);
  }

  public String json() throws JsonProcessingException {
    return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this);
  }
}
