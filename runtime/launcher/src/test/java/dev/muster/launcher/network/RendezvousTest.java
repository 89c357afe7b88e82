package dev.muster.launcher.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.testing.TestBedFixture;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs ranks that meet as those of PyTorch do. */
class RendezvousTest extends TestBedFixture {
  /** Rank 0 binds its port with no SO_REUSEADDR, which only a port that is wholly free allows. */
  private static final String MEET =
      """
      use IO::Socket::IP;
      if ($ENV{RANK} == 0) {
        $server = IO::Socket::IP->new(
          LocalHost => $ENV{MASTER_ADDR}, LocalPort => $ENV{MASTER_PORT}, Listen => 9) or die $@;
        $server->accept for 2 .. $ENV{WORLD_SIZE};
      } else {
        select undef, undef, undef, 0.05
          until IO::Socket::IP->new(PeerHost => $ENV{MASTER_ADDR}, PeerPort => $ENV{MASTER_PORT});
      }
      print "@ENV{qw(RANK WORLD_SIZE LOCAL_RANK LOCAL_WORLD_SIZE GROUP_RANK MASTER_ADDR MASTER_PORT
        GLOO_SOCKET_IFNAME NCCL_SOCKET_IFNAME OMPI_MCA_btl_tcp_if_include)}\\n";
      """;

  @Test
  @Tag("testbed")
  void ranksMeetOnTheNetworkThatWorks() throws Exception {
    write("meet", MEET);
    // The hosts seem to share a0, which sorts first, but nothing joins them there.
    onTestBed(
        "hosts.sh",
        2,
        """
        for i in 1 2; do
          ssh -n host$i "ip link add a0 up type veth peer b0; ip link set b0 up
            ip addr add 10.88.0.$i/24 dev a0; ip addr add fd77::$i/64 dev eth0 nodad"
        done
        export MUSTER_PORT_RANGE=5000:5009
        try ipv4 mpiexec -timeout 60 -n 4 -hosts host2,host1:2 perl meet
        ssh -n fd77::2 ip addr del 10.77.0.2/24 dev eth0
        export MUSTER_PORT_RANGE=6000:6009
        try ipv6 mpiexec -timeout 60 -hosts 'localhost,[fd77::2]' perl meet
        """);
    assertThat(outcomeLines("ipv4"))
        .containsExactlyInAnyOrder(
            "0 4 0 2 0 10.77.0.2 5009 eth0 =eth0 eth0",
            "1 4 0 2 1 10.77.0.2 5009 eth0 =eth0 eth0",
            "2 4 1 2 1 10.77.0.2 5009 eth0 =eth0 eth0",
            "3 4 1 2 0 10.77.0.2 5009 eth0 =eth0 eth0",
            "exit 0");
    assertThat(outcomeLines("ipv6"))
        .containsExactlyInAnyOrder(
            "0 2 0 1 0 fd77:0:0:0:0:0:0:1 6009 eth0 =eth0 eth0",
            "1 2 0 1 1 fd77:0:0:0:0:0:0:1 6009 eth0 =eth0 eth0",
            "exit 0");
  }

  @Test
  void nestedJobGetsItsOwnValuesAndAnotherPortButKeepsTheUsers() throws Exception {
    program("mpiexec", command(Mpiexec.class));
    write("show", "echo $1 $RANK $WORLD_SIZE $GROUP_RANK $GLOO_SOCKET_IFNAME $MASTER_PORT");
    environment.put("GLOO_SOCKET_IFNAME", "mine");
    // In a range, both jobs would take the same port if the first had not reserved it.
    environment.put("MUSTER_PORT_RANGE", "14000:14099");
    List<String> lines =
        ranks("-n 2", "((RANK)) || exit 0; sh show a; GROUP_RANK=7 bin/mpiexec -n 1 sh show b")
            .output();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0)).matches("a 1 2 0 mine 140\\d\\d");
    assertThat(lines.get(1))
        .matches("b 0 1 7 mine 140\\d\\d")
        .doesNotEndWith(lines.get(0).substring(lines.get(0).length() - 5));
  }

  @Test
  void librariesKeepTheInterfacesOfTheirOwnFilesAndOpenMpiGetsThePorts() throws Exception {
    Files.createDirectories(directory.resolve("mpi/bin"));
    Files.createDirectories(directory.resolve("mpi/etc"));
    write("mpi/etc/openmpi-mca-params.conf", "# Ours.\r\n btl_tcp_if_exclude = lo,docker0\r\n");
    write(".nccl.conf", "NCCL_SOCKET_IFNAME=^docker0\n");
    environment.put("HOME", directory.toString());
    environment.merge("PATH", ":" + directory.resolve("mpi/bin"), String::concat);
    environment.put("MUSTER_PORT_RANGE", "14100:14199");
    String show =
        """
        echo $GLOO_SOCKET_IFNAME,$NCCL_SOCKET_IFNAME,$OMPI_MCA_btl_tcp_if_include
        echo $OMPI_MCA_btl_tcp_port_min_v4 $OMPI_MCA_btl_tcp_port_range_v4
        """;
    assertThat(ranks("-n 1", show).output()).containsExactly("lo,,", "14100 100");
  }
}
