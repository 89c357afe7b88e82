package dev.muster.launcher.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.ControlMessage.AddressProbed;
import dev.muster.launcher.protocol.ControlMessage.Addresses;
import dev.muster.launcher.protocol.ControlMessage.ProbeAddresses;
import dev.muster.launcher.protocol.HostAddress;
import dev.muster.launcher.testing.JobFixture;
import dev.muster.settings.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class NetworkSurveyTest {
  private static final String DOCKER = "docker0 172.17.0.1 -1";

  private final Map<Integer, List<String>> probes = new TreeMap<>();
  private final List<String> found = new ArrayList<>();
  private NetworkSurvey survey;

  private void start(String hostfile, Map<String, String> environment) {
    List<HostEntry> entries = Hostfile.parse("hosts", hostfile);
    RankPlacement placement =
        RankPlacement.of(
            List.of(new RankPlacement.ProgramHosts(entries, entries.size())), HostEntry::endpoint);
    JobSpec spec =
        new JobSpec(
            "job",
            placement,
            Set.of(),
            List.of(new App(0, 0, List.of("app"), Map.of(), "")),
            environment,
            BindTo.AUTO,
            false,
            Settings.from(environment),
            "",
            Optional.empty(),
            new JobFixture());
    survey =
        new NetworkSurvey(
            spec,
            (hostIndex, message) -> {
              if (message instanceof ProbeAddresses probe) {
                probes.put(hostIndex, probe.addresses());
              }
            },
            rendezvous -> {
              found.add(rendezvous.apply(0).masterAddress());
              for (int hostIndex = 0; hostIndex < entries.size(); hostIndex++) {
                found.add(rendezvous.apply(hostIndex).iface());
              }
            });
    survey.start();
  }

  /** Each address is "INTERFACE ADDRESS SPEED", and its subnet is all but its last character. */
  private void has(int hostIndex, String... addresses) {
    List<HostAddress> list =
        Arrays.stream(addresses)
            .map(text -> text.split(" ", -1))
            .map(
                words ->
                    new HostAddress(
                        words[0],
                        words[1],
                        words[1].substring(0, words[1].length() - 1),
                        Integer.parseInt(words[2])))
            .toList();
    survey.received(hostIndex, new Addresses(list, "", hostIndex == 0 ? 15_000 : 0));
  }

  private void probed(int hostIndex, String address, String source) {
    survey.received(hostIndex, new AddressProbed(address, source));
    survey.tick(0);
  }

  private void twoNetworks() {
    start("a\nb", Map.of());
    has(0, DOCKER, "eth0 10.0.0.1 1000", "ib0 10.1.0.1 100000");
    has(1, DOCKER, "eno1 10.0.0.2 1000", "ibp3 10.1.0.2 100000");
    assertThat(probes).containsOnlyKeys(0).containsValue(List.of("10.1.0.1", "10.0.0.1"));
    probed(0, "10.0.0.1", "10.0.0.1");
    probed(0, "10.1.0.1", "10.1.0.1");
    assertThat(probes).containsOnlyKeys(0, 1);
  }

  @Test
  void addressThatSeveralMachinesHaveIsLeftOutWithNoProbe() {
    start("a\nb", Map.of());
    has(0, DOCKER, "eth0 fd00::1 -1", "eth0 10.0.0.1 -1");
    has(1, DOCKER, "eno1 fd00::2 -1", "eno1 10.0.0.2 -1");
    assertThat(found).containsExactly("10.0.0.1", "eth0", "eno1");
    assertThat(probes).isEmpty();
  }

  @Test
  void fastestNetworkThatAllReachWinsThoughASlowerAnswersFirst() {
    twoNetworks();
    probed(1, "10.0.0.1", "10.0.0.2");
    assertThat(found).isEmpty();
    probed(1, "10.1.0.1", "10.1.0.2");
    assertThat(found).containsExactly("10.1.0.1", "ib0", "ibp3");
  }

  @Test
  void networkThatOneHostCannotReachIsPassedOverAtOnce() {
    twoNetworks();
    probed(1, "10.1.0.1", "");
    probed(1, "10.0.0.1", "10.0.0.2");
    assertThat(found).containsExactly("10.0.0.1", "eth0", "eno1");
  }

  @Test
  void silentNetworkDelaysTheJobByAQuarterOfASecond() {
    twoNetworks();
    probed(1, "10.0.0.1", "10.0.0.2");
    survey.tick(249);
    assertThat(found).isEmpty();
    survey.tick(250);
    assertThat(found).containsExactly("10.0.0.1", "eth0", "eno1");
  }

  @Test
  void firewallThatStopsEveryProbeDoesNotStopTheJob() {
    twoNetworks();
    probed(1, "10.0.0.1", "");
    probed(1, "10.1.0.1", "");
    assertThat(found).containsExactly("10.1.0.1", "ib0", "ibp3");
  }

  @Test
  void nodesAddressOutranksTheBridgeOfItsPods() {
    start("10.0.1.1\n10.0.2.1", Map.of());
    has(0, "cni0 10.42.0.1 10000", "eth0 10.0.1.1 -1");
    has(1, "cni0 10.42.1.1 10000", "eth0 10.0.2.1 -1");
    assertThat(probes.get(0)).containsExactly("10.0.1.1", "10.42.0.1");
  }

  @Test
  void workersThatShareANodeDoNotHideItsAddress() {
    start("10.0.0.1 port=1\n10.0.0.1 port=2\n10.0.0.2", Map.of());
    has(0, DOCKER, "eth0 10.0.0.1 -1");
    has(1, DOCKER, "eth0 10.0.0.1 -1");
    has(2, DOCKER, "eth0 10.0.0.2 -1");
    assertThat(found).containsExactly("10.0.0.1", "eth0", "eth0", "eth0");
  }

  @Test
  void workersOnOneMachineUseItsLoopback() {
    start("10.0.0.1 port=1\n10.0.0.1 port=2", Map.of());
    has(0, DOCKER, "eth0 10.0.0.1 -1");
    has(1, DOCKER, "eth0 10.0.0.1 -1");
    assertThat(found).containsExactly("127.0.0.1", "lo", "lo");
  }

  @Test
  void masterIsOnTheAttachment() {
    start("10.0.0.1 iface=net1,net2\n10.0.0.2 iface=net2", Map.of());
    has(0, "eth0 10.0.0.1 10000", "net1 10.1.0.1 -1", "net2 10.2.0.1 -1");
    has(1, "eth0 10.0.0.2 10000", "net2 10.1.0.2 -1");
    assertThat(found).containsExactly("10.1.0.1", "net1", "net2");
  }

  @Test
  void settingOutranksTheHostfile() {
    start("a iface=net1\nb iface=net1", Map.of("MUSTER_IFACE", "eth0"));
    has(0, "eth0 10.0.0.1 -1", "net1 10.1.0.1 -1");
    has(1, "eth0 10.0.0.2 -1", "net1 10.1.0.2 -1");
    assertThat(found).containsExactly("10.0.0.1", "eth0", "eth0");
  }
}
