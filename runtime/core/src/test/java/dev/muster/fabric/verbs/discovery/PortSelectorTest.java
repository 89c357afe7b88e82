package dev.muster.fabric.verbs.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hosts that the test bed cannot be, as their sysfs shows them. */
class PortSelectorTest {
  private static final String HOLE = "0000:0000:0000:0000:0000:0000:0000:0000";
  private static final String LINK_LOCAL = "fe80:0000:0000:0000:0a00:27ff:fe00:0001";
  private static final String IPV6 = "2001:0db8:0000:0000:0000:0000:0000:0001";
  private static final String V1 = "IB/RoCE v1";
  private static final String V2 = "RoCE v2";

  @TempDir Path root;

  private static String ipv4(int last) {
    return "0000:0000:0000:0000:0000:ffff:c000:02%02x".formatted(last);
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }

  private final class FakePort {
    private final String directory;
    private int gids;

    FakePort(String device, int number, String linkLayer, int gigabits) throws IOException {
      directory = "sys/class/infiniband/" + device + "/ports/" + number + "/";
      write("sys/class/infiniband/" + device + "/node_type", "1: CA");
      write("sys/class/infiniband_verbs/uverbs-" + device + "/ibdev", device);
      write("dev/infiniband/uverbs-" + device, "");
      set("link_layer", linkLayer).set("rate", gigabits + " Gb/sec (4X EDR)");
      set("state", "4: ACTIVE").set("phys_state", "5: LinkUp");
    }

    FakePort set(String file, String text) throws IOException {
      write(directory + file, text);
      return this;
    }

    FakePort gid(String gid, String type, String iface) throws IOException {
      set("gid_attrs/types/" + gids, type).set("gid_attrs/ndevs/" + gids, iface);
      return set("gids/" + gids++, gid);
    }

    FakePort hole() throws IOException {
      return set("gids/" + gids++, HOLE);
    }

    /** The four entries that an mlx5 port has for an interface with one address. */
    FakePort iface(String iface, int last) throws IOException {
      return gid(LINK_LOCAL, V1, iface)
          .gid(LINK_LOCAL, V2, iface)
          .gid(ipv4(last), V1, iface)
          .gid(ipv4(last), V2, iface);
    }
  }

  private FakePort roce(String device, int gigabits) throws IOException {
    return new FakePort(device, 1, "Ethernet", gigabits);
  }

  private FakePort infiniBand(String device, int number) throws IOException {
    return new FakePort(device, number, "InfiniBand", 100)
        .set("gids/0", "fe80:0000:0000:0000:0002:c903:0000:000" + number)
        .set("gids/1", "fe80:0000:0000:0000:0000:0000:0000:0000");
  }

  private SelectedPort select(String... variables) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      environment.put("MUSTER_" + parts[0], parts[1]);
    }
    return new PortSelector(Settings.from(environment), "192.0.2.9")
        .select(new Sysfs(root).ports());
  }

  private String choice(String... variables) {
    SelectedPort selected = select(variables);
    return selected.port().name() + " gid " + selected.gid().index();
  }

  private Diagnosis cause(String reason, String... variables) {
    Diagnosis cause =
        catchThrowableOfType(DiagnosedException.class, () -> select(variables)).diagnosis();
    assertThat(cause.reason()).isEqualTo(reason);
    return cause;
  }

  @Test
  void interfaceLeadsToItsOwnDeviceAndItsRoceV2Gid() throws IOException {
    roce("mlx5_0", 100).iface("eth0", 1);
    roce("mlx5_1", 25).iface("eth1", 2).iface("eth1.100", 3);

    assertThat(choice("IFACE=eth1")).isEqualTo("mlx5_1:1 gid 3");
    assertThat(choice("IFACE=eth1.100")).isEqualTo("mlx5_1:1 gid 7");
  }

  @Test
  void withNoSettingTheFastestWorkingPortWinsAndThenTheHostsOwnAddress() throws IOException {
    roce("mlx5_0", 25).iface("eth0", 1);
    roce("mlx5_1", 400).iface("eth1", 2).set("state", "1: DOWN");
    roce("mlx5_2", 100).iface("eth2", 3);
    assertThat(choice()).isEqualTo("mlx5_2:1 gid 3");

    roce("mlx5_3", 100).iface("eth3", 9);
    assertThat(choice()).isEqualTo("mlx5_3:1 gid 3");
  }

  @Test
  void podFindsItsOwnGidPastTheHolesAndItsOwnDeviceAmongThoseOfOthers() throws IOException {
    roce("mlx5_0", 100).hole().hole();
    Files.delete(root.resolve("dev/infiniband/uverbs-mlx5_0"));
    roce("mlx5_7", 100).hole().hole().hole().hole().hole().gid(IPV6, V2, "net1").iface("net1", 4);

    assertThat(choice()).isEqualTo("mlx5_7:1 gid 9");
    assertThat(choice("IFACE=net1")).isEqualTo("mlx5_7:1 gid 9");
  }

  @Test
  void deviceAndGidSettingsOutrankTheInterface() throws IOException {
    roce("mlx5_0", 100).iface("eth0", 1);
    roce("mlx5_1", 100).iface("eth1", 2);

    assertThat(choice("IFACE=eth0", "VERBS_DEVICE=mlx5_1")).isEqualTo("mlx5_1:1 gid 3");
    assertThat(choice("IFACE=eth0", "VERBS_GID_INDEX=2")).isEqualTo("mlx5_0:1 gid 2");
  }

  @Test
  void infiniBandInterfaceLeadsToItsPortAndPartition() throws IOException {
    infiniBand("mlx4_0", 1);
    infiniBand("mlx4_0", 2)
        .set("pkeys/0", "0xffff")
        .set("pkeys/1", "0x0000")
        .set("pkeys/2", "0x0005");
    write("sys/class/net/ib1.8005/type", "32");
    write("sys/class/net/ib1.8005/pkey", "0x8005");
    write(
        "sys/class/net/ib1.8005/address",
        "80:00:02:08:fe:80:00:00:00:00:00:00:00:02:c9:03:00:00:00:02");

    assertThat(choice("IFACE=ib1.8005")).isEqualTo("mlx4_0:2 gid 0");
    assertThat(select("IFACE=ib1.8005").pkeyIndex()).isEqualTo(2);
    assertThat(choice("VERBS_DEVICE=mlx4_0:2")).isEqualTo("mlx4_0:2 gid 0");
    assertThat(choice("IFACE=eth0")).isEqualTo("mlx4_0:1 gid 0");
  }

  @Test
  void hostWithNoDeviceIsToldFromOneWithAnotherName() throws IOException {
    assertThat(new Sysfs(root).hasDevices()).isFalse();
    assertThat(cause("VerbsNoDevice").text()).contains("has no RDMA device:");
    roce("mlx5_0", 100).iface("eth0", 1);

    assertThat(cause("VerbsNoDevice", "VERBS_DEVICE=mlx5_0:2").text())
        .contains("no RDMA device mlx5_0:2", "one of mlx5_0:1");
  }

  @Test
  void iwarpIsNotMistakenForRoce() throws IOException {
    roce("cxgb4_0", 100).iface("eth0", 1);
    write("sys/class/infiniband/cxgb4_0/node_type", "4: RNIC");

    assertThat(cause("VerbsNoDevice").text()).contains("cxgb4_0 speaks neither");
  }

  @Test
  void podThatAskedForNoDeviceIsToldToAsk() throws IOException {
    roce("mlx5_0", 100).hole();
    Files.delete(root.resolve("dev/infiniband/uverbs-mlx5_0"));

    assertThat(cause("VerbsNoPermission").text()).contains("uverbs-mlx5_0", "network.device");
    assertThat(cause("VerbsNoPermission", "IFACE=eth0").text()).contains("network.device");
  }

  @Test
  void podWithADeviceButNoneOfItsInterfacesIsToldToGetOne() throws IOException {
    roce("mlx5_0", 100).hole().hole();

    assertThat(cause("VerbsNoGid").text()).contains("none in this network namespace", "SRIOV");
    assertThat(cause("VerbsNoGid", "IFACE=eth0").text()).contains("interface eth0", "SRIOV");
  }

  @Test
  void portWithALinkButNoSubnetManagerIsToldFromOneWithNoCable() throws IOException {
    FakePort port = infiniBand("mlx5_0", 1).set("state", "2: INIT");
    assertThat(cause("VerbsPortDown").text()).contains("mlx5_0:1 is INIT", "subnet manager");

    port.set("state", "1: DOWN").set("phys_state", "2: Polling");
    assertThat(cause("VerbsPortDown").text()).contains("Polling", "Connect it");
  }

  @Test
  void emptyGidIndexIsNamedWithThoseThatExist() throws IOException {
    roce("mlx5_0", 100).hole().gid(ipv4(1), V2, "eth0");

    assertThat(cause("VerbsNoGid", "VERBS_GID_INDEX=0").text())
        .contains("no GID at index 0", "1 (RoCE v2, 192.0.2.1 of eth0)");
  }
}
