package dev.muster.communicator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import dev.muster.topology.CpuPlacement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Splits by hardware, on hosts that have two packages of two cores of two threads. */
class ResourceSplitTest {
  @TempDir Path sysfs;

  @BeforeEach
  void describeHardware() throws IOException {
    for (int cpu = 0; cpu < 8; cpu++) {
      Path topology = Files.createDirectories(sysfs.resolve("cpu" + cpu + "/topology"));
      Files.writeString(
          topology.resolve("thread_siblings_list"), (cpu & 6) + "," + (cpu | 1) + "\n");
      Files.writeString(topology.resolve("core_siblings_list"), (cpu & 4) + "-" + (cpu | 3) + "\n");
    }
  }

  private static List<Integer> members(Communicator comm) {
    return comm == null ? List.of() : comm.group().peers().boxed().toList();
  }

  private ResourceSplit.Result split(
      Communicator comm, SplitType type, String resource, String cpus) {
    return ResourceSplit.split(
        comm,
        type,
        0,
        Map.of(ResourceSplit.RESOURCE_KEY, resource),
        () -> new CpuPlacement(sysfs, cpus));
  }

  @Test
  void infoSaysToWhichTypesAProcessIsConfined() {
    assertThat(new CpuPlacement(sysfs, "4,6-7").info())
        .isEqualTo(
            Map.of(
                "hwloc://Machine",
                "true",
                "hwloc://Package",
                "true",
                "hwloc://Core",
                "false",
                "hwloc://PU",
                "false"));
  }

  @Test
  void guidedSplitLeavesOutARankThatSpansInstances() {
    new TestJob(4, Layout.SHM)
        .run(
            rank -> {
              int me = rank.world().rank();
              String cpus = List.of("0", "4-5", "2-3", "3-4").get(me);

              Communicator made =
                  split(rank.world(), SplitType.HW_GUIDED, "hwloc://Package", cpus).communicator();

              assertThat(members(made))
                  .isEqualTo(List.of(List.of(0, 2), List.of(1), List.of(0, 2), List.of()).get(me));
            });
  }

  @Test
  void neighbourhoodNeedsADirectoryThatExists() {
    new TestJob(4, Layout.SHM)
        .run(
            rank -> {
              int me = rank.world().rank();
              Map<String, String> hints =
                  me == 0
                      ? Map.of()
                      : Map.of("nbhd_common_dirname", sysfs + (me == 1 ? "/none" : ""));

              Communicator made =
                  ResourceSplit.split(rank.world(), SplitType.NEIGHBORHOOD, 0, hints)
                      .communicator();

              assertThat(members(made)).isEqualTo(me < 2 ? List.of() : List.of(2, 3));
            });
  }

  @Test
  void unguidedSplitsDescendFromHostsToCoresAndThenEnd() {
    new TestJob(4, Layout.MIXED)
        .run(
            rank -> {
              int me = rank.world().rank();
              String cpus = me % 2 == 0 ? "0-1" : "2-3";

              ResourceSplit.Result host = split(rank.world(), SplitType.HW_UNGUIDED, "", cpus);
              ResourceSplit.Result core =
                  split(host.communicator(), SplitType.HW_UNGUIDED, "", cpus);

              assertThat(host.resource()).hasValue("hwloc://Machine");
              assertThat(members(host.communicator())).containsExactly(me & 2, me | 1);
              assertThat(core.resource()).hasValue("hwloc://Core");
              assertThat(members(core.communicator())).containsExactly(me);
              assertThat(split(core.communicator(), SplitType.HW_UNGUIDED, "", cpus).communicator())
                  .isNull();
            });
  }
}
