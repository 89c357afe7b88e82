package dev.muster.cli.check;

import static dev.muster.datatype.Primitive.BYTE;
import static dev.muster.datatype.Primitive.INT;
import static dev.muster.datatype.Primitive.LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.cli.info.HostFacts;
import dev.muster.cli.info.HostSurvey;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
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
 * One rank of the check. The first rank of each host speaks for it; the second, if there is one, is
 * its partner within the host. Rank 0 prints the report.
 */
public final class CheckRank {
  /** For the JIT compiler. In two rounds, every host meets another. */
  private static final int WARM_UP_ROUNDS = 2;

  private static final Duration WARM_UP = Duration.ofSeconds(1);
  private static final Duration MEASUREMENT = Duration.ofMillis(100);

  /** What a host's first rank sends to rank 0. */
  record Sheet(CheckReport.Host host, List<Pair> pairs) {}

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
      if (!environment.containsKey(RankVariables.AGENT_FD)) { // an agent has it already
        System.err.println("muster check: " + failed.getMessage());
      }
      return 1;
    }
  }

  private void check(boolean asJson) throws IOException {
    String name = environment.getOrDefault(RankVariables.HOST, rank.processorName());
    long[] hosts = new long[world.size()];
    hosts[world.rank()] = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).getMostSignificantBits();
    world.exchanges(true).allGather(null, CollectiveBuffer.even(Memory.wrap(hosts), 1, LONG));
    int[] neighbours =
        IntStream.range(0, hosts.length).filter(r -> hosts[r] == hosts[world.rank()]).toArray();
    Communicator firsts =
        CommunicatorConstructors.split(
            world, neighbours[0] == world.rank() ? 0 : SpecialRanks.UNDEFINED, 0);
    if (firsts != null) {
      HostFacts facts = HostSurvey.of(environment);
      Sheet sheet = new Sheet(new CheckReport.Host(name, facts), measure(firsts, neighbours));
      report(firsts, sheet, asJson);
    } else if (neighbours[1] == world.rank()) {
      pingPong.echo(neighbours[0]);
    }
    rank.finish();
  }

  /** The pairs in which this host comes first. */
  private List<Pair> measure(Communicator firsts, int[] neighbours) {
    int self = firsts.rank();
    int[] worldRanks = new int[firsts.size()];
    worldRanks[self] = world.rank();
    firsts.exchanges(true).allGather(null, CollectiveBuffer.even(Memory.wrap(worldRanks), 1, INT));
    List<Pair> pairs = new ArrayList<>();
    Tournament tournament = new Tournament(firsts.size());
    for (int round = -WARM_UP_ROUNDS; round < tournament.rounds(); round++) {
      int other = tournament.partner(self, round);
      if (other < self) {
        pingPong.echo(worldRanks[other]);
      } else if (other > self && round < 0) {
        pingPong.lead(worldRanks[other], PingPong.SHORT_BYTES, WARM_UP);
        pingPong.stop(worldRanks[other]);
      } else if (other > self) {
        pairs.add(lead(self, other, worldRanks[other]));
      } else if (neighbours.length > 1 && round >= 0) {
        pingPong.lead(neighbours[1], PingPong.SHORT_BYTES, WARM_UP);
        pairs.add(lead(self, self, neighbours[1]));
      }
    }
    return pairs;
  }

  private Pair lead(int host, int otherHost, int peer) {
    pingPong.lead(peer, PingPong.SHORT_BYTES, Duration.ZERO); // until the other is ready
    double latency = pingPong.lead(peer, PingPong.SHORT_BYTES, MEASUREMENT);
    double transfer = pingPong.lead(peer, PingPong.LONG_BYTES, MEASUREMENT);
    pingPong.stop(peer);
    String fabric = rank.fabricTo(peer).toString();
    return new Pair(host, otherHost, fabric, latency * 1e6, PingPong.LONG_BYTES / transfer / 1e6);
  }

  private void report(Communicator firsts, Sheet own, boolean asJson) throws IOException {
    if (firsts.rank() > 0) {
      byte[] bytes = json.writeValueAsBytes(own);
      firsts.pointToPoint().send(Memory.wrap(bytes), bytes.length, BYTE, 0, 0, false);
      return;
    }
    List<Sheet> sheets = new ArrayList<>(List.of(own));
    for (int host = 1; host < firsts.size(); host++) {
      byte[] bytes = firsts.pointToPoint().probe(host, 0, (_, _, n) -> new byte[(int) n]);
      firsts
          .pointToPoint()
          .receive(Memory.wrap(bytes), bytes.length, BYTE, host, 0, (_, _, n) -> n);
      sheets.add(json.readValue(bytes, Sheet.class));
    }
    CheckReport report =
        CheckReport.of(
            sheets.stream().map(Sheet::host).toList(),
            sheets.stream().flatMap(sheet -> sheet.pairs().stream()).toList());
    System.out.println(asJson ? report.json() : new CheckText(report).toString());
  }
}
