package dev.muster.cli.check;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.INT;
import static dev.muster.datatype.Primitive.LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.cli.info.HostFacts;
import dev.muster.cli.info.HostInspector;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.context.CollectiveMode;
import dev.muster.diagnosis.CallException;
import dev.muster.group.SpecialRanks;
import dev.muster.launcher.os.Invocation;
import dev.muster.memory.Memory;
import dev.muster.rank.Rank;
import dev.muster.settings.RankVariables;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * One rank of {@code muster check}. The first rank of each host measures and reports for that host.
 * The second, if there is one, is its partner within the host. Rank 0 prints the report.
 */
public final class CheckRank {
  /** Rounds that only warm up the JIT compiler. Within two rounds, every host meets another. */
  private static final int WARM_UP_ROUNDS = 2;

  private static final Duration WARM_UP = Duration.ofSeconds(1);
  private static final Duration MEASUREMENT = Duration.ofMillis(100);

  /** What a host's first rank sends to rank 0. */
  record HostResult(CheckReport.HostEntry host, List<HostPair> pairs) {}

  private final Rank rank;
  private final Communicator world;
  private final Map<String, String> environment;
  private final PingPong pingPong;
  private final ObjectMapper json = new ObjectMapper();

  private CheckRank(Map<String, String> environment) {
    this.environment = environment;
    this.rank = Rank.ofProcess(environment, _ -> {});
    this.world = rank.world();
    this.pingPong = new PingPong(world.pointToPoint());
  }

  public static void main(String[] arguments) throws IOException {
    System.exit(run(List.of(arguments).contains("--json"), Invocation.of(arguments).environment()));
  }

  /** Returns the exit code. */
  public static int run(boolean asJson, Map<String, String> environment) throws IOException {
    try {
      new CheckRank(environment).check(asJson);
      return 0;
    } catch (CallException failed) {
      if (!environment.containsKey(RankVariables.AGENT_FD)) { // Otherwise the agent reports it.
        System.err.println("muster check: " + failed.getMessage());
      }
      return 1;
    }
  }

  private void check(boolean asJson) throws IOException {
    String name = environment.getOrDefault(RankVariables.HOST, rank.processorName());
    long[] hosts = new long[world.size()];
    hosts[world.rank()] = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits();
    world
        .exchanges(CollectiveMode.BLOCKING)
        .allGather(null, CollectiveBuffer.even(Memory.wrap(hosts), 1, LONG));
    int[] localRanks =
        IntStream.range(0, hosts.length).filter(r -> hosts[r] == hosts[world.rank()]).toArray();
    Communicator hostLeaders =
        CommunicatorConstructors.split(
            world, localRanks[0] == world.rank() ? 0 : SpecialRanks.UNDEFINED, 0);
    if (hostLeaders != null) {
      HostFacts facts = HostInspector.of(environment);
      HostResult result =
          new HostResult(new CheckReport.HostEntry(name, facts), measure(hostLeaders, localRanks));
      report(hostLeaders, result, asJson);
    } else if (localRanks[1] == world.rank()) {
      pingPong.echo(localRanks[0]);
    }
    rank.finish();
  }

  /** Measures and returns the pairs in which this host comes first. */
  private List<HostPair> measure(Communicator hostLeaders, int[] localRanks) {
    int self = hostLeaders.rank();
    int[] worldRanks = new int[hostLeaders.size()];
    worldRanks[self] = world.rank();
    hostLeaders
        .exchanges(CollectiveMode.BLOCKING)
        .allGather(null, CollectiveBuffer.even(Memory.wrap(worldRanks), 1, INT));
    List<HostPair> pairs = new ArrayList<>();
    RoundRobinSchedule schedule = new RoundRobinSchedule(hostLeaders.size());
    for (int round = -WARM_UP_ROUNDS; round < schedule.rounds(); round++) {
      int other = schedule.partner(self, round);
      if (other < self) {
        pingPong.echo(worldRanks[other]);
      } else if (other > self && round < 0) {
        pingPong.measure(worldRanks[other], PingPong.SHORT_BYTES, WARM_UP);
        pingPong.stop(worldRanks[other]);
      } else if (other > self) {
        pairs.add(measurePair(self, other, worldRanks[other]));
      } else if (localRanks.length > 1 && round >= 0) {
        pingPong.measure(localRanks[1], PingPong.SHORT_BYTES, WARM_UP);
        pairs.add(measurePair(self, self, localRanks[1]));
      }
    }
    return pairs;
  }

  private HostPair measurePair(int host, int otherHost, int peer) {
    pingPong.measure(peer, PingPong.SHORT_BYTES, Duration.ZERO); // Waits until the peer is ready.
    double latency = pingPong.measure(peer, PingPong.SHORT_BYTES, MEASUREMENT);
    double transfer = pingPong.measure(peer, PingPong.LONG_BYTES, MEASUREMENT);
    pingPong.stop(peer);
    String fabric = rank.fabricTo(peer).toString();
    return new HostPair(
        host, otherHost, fabric, latency * 1e6, PingPong.LONG_BYTES / transfer / 1e6);
  }

  private void report(Communicator hostLeaders, HostResult own, boolean asJson) throws IOException {
    if (hostLeaders.rank() > 0) {
      byte[] bytes = json.writeValueAsBytes(own);
      hostLeaders.pointToPoint().send(Memory.wrap(bytes), bytes.length, BYTE, 0, 0, false);
      return;
    }
    List<HostResult> results = new ArrayList<>(List.of(own));
    for (int host = 1; host < hostLeaders.size(); host++) {
      byte[] bytes = hostLeaders.pointToPoint().probe(host, 0, (_, _, n) -> new byte[(int) n]);
      hostLeaders
          .pointToPoint()
          .receive(Memory.wrap(bytes), bytes.length, BYTE, host, 0, (_, _, n) -> n);
      results.add(json.readValue(bytes, HostResult.class));
    }
    CheckReport report =
        CheckReport.of(
            results.stream().map(HostResult::host).toList(),
            results.stream().flatMap(result -> result.pairs().stream()).toList());
    System.out.println(asJson ? report.json() : new CheckText(report).toString());
  }
}
