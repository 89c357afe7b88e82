package dev.muster.cli.info;

import dev.muster.diagnosis.Diagnosis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rank would find on a host. The components' names are those of {@code muster info --json}.
 *
 * @param ignored the variables of Intel MPI and libfabric that are set, but have no effect
 * @param badSetting why no job would start; the fabrics are then judged by the default settings
 */
public record HostFacts(
    String host,
    String version,
    String java,
    String system,
    Cpus cpus,
    Limits limits,
    List<Iface> interfaces,
    List<RdmaPort> rdmaPorts,
    List<FabricStatus> fabrics,
    List<SettingValue> settings,
    List<String> ignored,
    @Nullable Diagnosis badSetting) {

  /**
   * The CPUs that this process may use.
   *
   * @param allowed such as {@code 0-3,8}
   * @param online how many the whole host has
   * @param quota the cgroup's, in CPUs; null if there is none
   */
  public record Cpus(String allowed, int count, int cores, int online, @Nullable Double quota) {}

  /** The limits of this process. Null means unlimited. */
  public record Limits(
      long memoryBytes,
      @Nullable Long lockedMemoryBytes,
      @Nullable Long stackBytes,
      @Nullable Long openFiles,
      @Nullable Long processes) {}

  /**
   * A network interface that has an address.
   *
   * @param megabits its speed, if it says
   * @param addresses each with the length of its prefix
   */
  public record Iface(
      String name, boolean up, int mtu, @Nullable Integer megabits, List<String> addresses) {}

  /** A port of an RDMA device. */
  public record RdmaPort(
      String name, String kind, String state, double gigabits, List<String> gids) {}

  /**
   * Whether a fabric could be set up just now.
   *
   * @param allowed whether {@code MUSTER_FABRICS} lets ranks use it
   * @param detail what it would use, or why it is unusable and what to change
   * @param reason the reason of the diagnosis, if it is unusable
   */
  public record FabricStatus(
      String name, boolean usable, boolean allowed, String detail, @Nullable String reason) {}

  /**
   * A setting's value.
   *
   * @param source {@code default}, {@code environment}, or the variables that stand for it
   */
  public record SettingValue(String name, String value, String source) {}
}
