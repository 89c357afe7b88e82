package dev.muster.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.check.CheckReport.Finding;
import dev.muster.cli.check.CheckReport.HostEntry;
import dev.muster.cli.info.HostFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckReportTest {
  private static final long MIB = 1 << 20;
  private static final List<HostEntry> ALIKE =
      List.of(
          host("a", "1.0", MIB, true), host("b", "1.0", MIB, true), host("c", "1.0", MIB, true));

  private static HostEntry host(String name, String version, Long lockedBytes, boolean verbs) {
    return new HostEntry(
        name,
        new HostFacts(
            name,
            version,
            "25",
            "Linux",
            null,
            new HostFacts.Limits(MIB, lockedBytes, MIB, 1024L, null),
            List.of(),
            List.of(),
            List.of(
                new HostFacts.FabricStatus(
                    "verbs", verbs, true, verbs ? "" : "The port is down.", null),
                new HostFacts.FabricStatus("tcp", true, true, "", null)),
            List.of(),
            List.of(),
            null));
  }

  @Test
  void everyTwoHostsMeetOnceAndNoneIsInTwoPairsOfARound() {
    for (int hosts = 1; hosts <= 9; hosts++) {
      RoundRobinSchedule schedule = new RoundRobinSchedule(hosts);
      for (int host = 0; host < hosts; host++) {
        List<Integer> partners = new ArrayList<>();
        for (int round = 0; round < schedule.rounds(); round++) {
          partners.add(schedule.partner(host, round));
          assertThat(schedule.partner(partners.getLast(), round)).isEqualTo(host);
        }
        assertThat(partners)
            .containsExactlyInAnyOrderElementsOf(IntStream.range(0, hosts).boxed().toList());
      }
    }
  }

  @Test
  void slowHostIsMarkedEvenWhenItIsInMostPairs() {
    CheckReport report =
        CheckReport.of(
            ALIKE,
            List.of(
                new HostPair(0, 0, "shm", 0.4, 9000),
                new HostPair(0, 1, "tcp", 12, 1100),
                new HostPair(0, 2, "tcp", 23, 110),
                new HostPair(1, 2, "tcp", 25, 600)));
    assertThat(new CheckText(report).toString())
        .endsWith(
            """
            Latency, µs     a      b      c
            a            0.40   12.0   23.0
            b            12.0      -   25.0*
            c            23.0   25.0*     -

            Bandwidth, MB/s     a      b     c
            a                9000   1100   110*
            b                1100      -   600
            c                 110*   600     -

            * a and c get 110 MB/s, where other pairs get 1100.
            * b and c get a latency of 25.0 µs, where other pairs get 12.0.
            All 3 hosts work together, but see what is marked *.\
            """);
  }

  @Test
  void slowerFabricIsOneFindingAndSharedMemoryIsNoStandardBetweenHosts() {
    HostPair tcp = new HostPair(0, 2, "tcp", 20, 1000);
    assertThat(
            CheckReport.of(ALIKE, List.of(new HostPair(0, 1, "verbs", 1, 12000), tcp)).findings())
        .map(Finding::message)
        .containsExactly("a and c get tcp, where other pairs get verbs.");
    assertThat(CheckReport.of(ALIKE, List.of(new HostPair(0, 1, "shm", 1, 12000), tcp)).findings())
        .isEmpty();
    assertThat(
            CheckReport.of(
                    ALIKE,
                    List.of(new HostPair(0, 0, "shm", 1, 12000), new HostPair(1, 1, "tcp", 9, 900)))
                .findings())
        .map(Finding::message)
        .containsExactly("Ranks within b get tcp, where other pairs get shm.");
  }

  @Test
  void hostThatDiffersFromMostIsNamedWithTheCause() {
    List<HostEntry> hosts = List.of(host("odd", "1.1", null, false), ALIKE.get(1), ALIKE.get(2));
    assertThat(CheckReport.of(hosts, List.of()).findings())
        .map(Finding::message)
        .containsExactly(
            "Muster: 1.1 on odd, but 1.0 on b, c.",
            "locked memory: unlimited on odd, but 1 MiB on b, c.",
            "fabrics: tcp on odd, but verbs,tcp on b, c. On odd: The port is down.");
  }
}
