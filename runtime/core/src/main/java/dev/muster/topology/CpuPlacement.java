package dev.muster.topology;

import dev.muster.os.ThisHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which hardware a process is confined to, from the CPUs that it may run on and from sysfs. */
public final class CpuPlacement {
  /** The instance of a process that may use several, or whose host does not say. */
  public static final int NOT_CONFINED = -1;

  private static final Pattern RANGE = Pattern.compile("(\\d{1,6})(?:-(\\d{1,6}))?");

  private final BitSet allowed;

  /** For each type that the host has, the CPUs of the instance with the first allowed CPU. */
  private final Map<HardwareResource, BitSet> instances = new EnumMap<>(HardwareResource.class);

  /** Takes the directory of the CPUs in sysfs, and a list such as {@code 0-3,8}. */
  public CpuPlacement(Path cpuDirectory, String allowedCpus) {
    allowed = cpus(allowedCpus);
    int first = allowed.nextSetBit(0);
    if (first < 0) {
      return;
    }
    Path cpu = cpuDirectory.resolve("cpu" + first);
    instances.put(HardwareResource.PU, cpus(Integer.toString(first)));
    add(HardwareResource.CORE, cpu.resolve("topology/thread_siblings_list"));
    add(HardwareResource.PACKAGE, cpu.resolve("topology/core_siblings_list"));
    for (Path node : entries(cpu, "node")) {
      add(HardwareResource.NUMA_NODE, node.resolve("cpulist"));
    }
    for (Path cache : entries(cpu.resolve("cache"), "index")) {
      read(cache.resolve("level"))
          .flatMap(level -> HardwareResource.named("L" + level + "Cache"))
          .ifPresent(type -> add(type, cache.resolve("shared_cpu_list")));
    }
  }

  public static CpuPlacement ofThisProcess() {
    return new CpuPlacement(Path.of("/sys/devices/system/cpu"), ThisHost.allowedCpus());
  }

  /**
   * A number for the one instance of a type that the process can use, which means the same to all
   * processes of the host; or else {@link #NOT_CONFINED}.
   */
  public int instanceOf(HardwareResource type) {
    if (type == HardwareResource.MACHINE) {
      return 0;
    }
    BitSet cpus = instances.get(type);
    return cpus != null && allowed.stream().allMatch(cpus::get) ? cpus.nextSetBit(0) : NOT_CONFINED;
  }

  /** {@code MPI_Get_hw_resource_info}: for each type, whether the process is confined to one. */
  public Map<String, String> info() {
    Map<String, String> info = new LinkedHashMap<>();
    for (HardwareResource type : HardwareResource.values()) {
      if (type == HardwareResource.MACHINE || instances.containsKey(type)) {
        info.put(type.uri(), Boolean.toString(instanceOf(type) != NOT_CONFINED));
      }
    }
    return info;
  }

  private void add(HardwareResource type, Path list) {
    read(list).ifPresent(text -> instances.put(type, cpus(text)));
  }

  private static Optional<String> read(Path file) {
    try {
      return Optional.of(Files.readString(file).strip());
    } catch (IOException hidden) {
      return Optional.empty();
    }
  }

  private static Path[] entries(Path directory, String prefix) {
    try (Stream<Path> all = Files.list(directory)) {
      return all.filter(entry -> entry.getFileName().toString().startsWith(prefix))
          .toArray(Path[]::new);
    } catch (IOException hidden) {
      return new Path[0];
    }
  }

  private static BitSet cpus(String list) {
    BitSet cpus = new BitSet();
    for (Matcher range = RANGE.matcher(list); range.find(); ) {
      int last = Integer.parseInt(range.group(range.group(2) == null ? 1 : 2));
      cpus.set(Integer.parseInt(range.group(1)), last + 1);
    }
    return cpus;
  }
}
