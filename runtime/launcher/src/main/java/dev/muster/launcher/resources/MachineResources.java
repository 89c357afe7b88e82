package dev.muster.launcher.resources;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an agent may use.
 *
 * @param cores the allowed CPUs of each core, socket by socket
 * @param onlineCpus how many CPUs the whole host has
 * @param cpuQuota the CFS quota in CPUs, or infinity
 * @param memory in bytes
 * @param container whether the agent runs in a container, and so beside unknown neighbours
 */
public record MachineResources(
    List<BitSet> cores, int onlineCpus, double cpuQuota, long memory, boolean container) {
  private static final String CPUS = "/sys/devices/system/cpu/";

  /**
   * Reads the kernel's files.
   *
   * @param root the directory that holds {@code proc} and {@code sys}
   */
  public static MachineResources read(
      File root, Cgroups cgroups, BitSet allowed, boolean container) {
    KernelFiles files = new KernelFiles(root);
    Map<String, List<BitSet>> sockets = new TreeMap<>();
    BitSet left = (BitSet) allowed.clone();
    for (int cpu = left.nextSetBit(0); cpu >= 0; cpu = left.nextSetBit(cpu)) {
      String topology = CPUS + "cpu" + cpu + "/topology/";
      BitSet core = files.cpus(topology + "thread_siblings_list");
      core.set(cpu);
      core.and(left);
      left.andNot(core);
      sockets
          .computeIfAbsent(files.text(topology + "physical_package_id"), _ -> new ArrayList<>())
          .add(core);
    }
    List<BitSet> cores = new ArrayList<>();
    for (List<BitSet> socket : sockets.values()) {
      cores.addAll(socket);
    }
    long installed =
        files.labelled("/proc/meminfo", "MemTotal:").orElse(Long.MAX_VALUE >> 10) << 10;
    return new MachineResources(
        cores,
        files.cpus(CPUS + "online").cardinality(),
        cgroups.cpuQuota(),
        Math.min(installed, cgroups.memoryLimit()),
        container);
  }

  /** Every allowed CPU on its own, with the threads of a core together. */
  List<BitSet> threads() {
    List<BitSet> threads = new ArrayList<>();
    for (BitSet core : cores) {
      for (int cpu = core.nextSetBit(0); cpu >= 0; cpu = core.nextSetBit(cpu + 1)) {
        BitSet thread = new BitSet();
        thread.set(cpu);
        threads.add(thread);
      }
    }
    return threads;
  }
}
