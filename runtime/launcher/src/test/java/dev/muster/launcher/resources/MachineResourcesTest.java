package dev.muster.launcher.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineResourcesTest {
  @TempDir Path root;

  private void file(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text + "\n");
  }

  private MachineResources read(long allowed) {
    return MachineResources.read(
        root.toFile(), new Cgroups(root.toFile()), BitSet.valueOf(new long[] {allowed}), false);
  }

  @Test
  void tightestV2AncestorHolds() throws IOException {
    file("proc/meminfo", "MemTotal:  1000 kB");
    file("proc/self/cgroup", "0::/job/step");
    file("proc/self/mountinfo", "3 2 0:2 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate");
    file("cg/job/step/memory.max", "max");
    file("cg/job/step/cpu.max", "max 100000");
    file("cg/job/step/memory.events", "oom 5\noom_kill 2\noom_group_kill 9");
    file("cg/job/memory.max", "4096");
    file("cg/job/cpu.max", "150000 100000");
    assertThat(read(1).memory()).isEqualTo(4096);
    assertThat(read(1).cpuQuota()).isEqualTo(1.5);
    assertThat(new Cgroups(root.toFile()).oomKills()).isEqualTo(2);
  }

  @Test
  void v1IsReadWhereAContainerSeesOnlyItsOwnGroup() throws IOException {
    file("proc/self/cgroup", "5:cpuset:/other\n4:memory:/pods/a\n2:cpu,cpuacct:/pods/a\n0::/");
    file(
        "proc/self/mountinfo",
        """
        1 0 0:1 / /unified rw - cgroup2 cgroup2 rw
        2 0 0:2 /other /set ro - cgroup cgroup rw,cpuset
        3 0 0:3 /pods/a /cpu ro - cgroup cgroup rw,cpu,cpuacct
        4 0 0:4 /pods/a /memory ro - cgroup cgroup rw,memory\
        """);
    file("cpu/cpu.cfs_quota_us", "200000");
    file("cpu/cpu.cfs_period_us", "100000");
    file("memory/memory.limit_in_bytes", "8192");
    file("memory/memory.oom_control", "oom_kill_disable 0\nunder_oom 0\noom_kill 3");
    assertThat(read(1).memory()).isEqualTo(8192);
    assertThat(read(1).cpuQuota()).isEqualTo(2);
    assertThat(new Cgroups(root.toFile()).oomKills()).isEqualTo(3);

    file("proc/meminfo", "MemTotal:  1000 kB");
    file("cpu/cpu.cfs_quota_us", "-1");
    file("memory/memory.limit_in_bytes", "9223372036854771712");
    assertThat(read(1).memory()).isEqualTo(1_024_000);
    assertThat(read(1).cpuQuota()).isInfinite();
  }

  @Test
  void coresAreGroupedBySocketAndHoldOnlyAllowedCpus() throws IOException {
    for (int cpu = 0; cpu < 8; cpu++) {
      String topology = "sys/devices/system/cpu/cpu" + cpu + "/topology/";
      file(topology + "thread_siblings_list", cpu % 4 + "," + (cpu % 4 + 4));
      file(topology + "physical_package_id", "" + cpu % 2);
    }
    assertThat(read(0b0111_1111).cores()).hasToString("[{0, 4}, {2, 6}, {1, 5}, {3}]");
  }
}
