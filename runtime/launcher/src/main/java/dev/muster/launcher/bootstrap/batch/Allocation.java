package dev.muster.launcher.bootstrap.batch;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The nodes that a batch scheduler has given the job that mpiexec runs in. */
public final class Allocation {
  private final BatchScheduler scheduler;
  private final List<HostEntry> hosts;
  private final Optional<String> thisHost;
  private final Map<String, String> byName = new HashMap<>();

  private Allocation(BatchScheduler scheduler, List<HostEntry> hosts, Optional<String> thisHost) {
    this.scheduler = scheduler;
    this.hosts = hosts;
    this.thisHost = thisHost;
    hosts.forEach(host -> byName.put(lowerCase(host.address()), host.address()));
    hosts.forEach(host -> byName.putIfAbsent(withoutDomain(host.address()), host.address()));
  }

  public static Optional<Allocation> ofSlurm(Map<String, String> environment) {
    Optional<SlurmList> nodeList = list(environment, "SLURM_JOB_NODELIST", "SLURM_NODELIST");
    if (nodeList.isEmpty() || list(environment, "SLURM_JOB_ID", "SLURM_JOBID").isEmpty()) {
      return Optional.empty();
    }
    List<String> names = nodeList.get().names();
    // Within a step, such as an interactive shell's, the tasks are the step's and not the job's.
    List<Integer> slots =
        Stream.of("SLURM_TASKS_PER_NODE", "SLURM_JOB_CPUS_PER_NODE")
            .flatMap(variable -> list(environment, variable).stream())
            .map(SlurmList::counts)
            .filter(counts -> counts.size() == names.size())
            .findFirst()
            .orElse(List.of());
    List<HostEntry> hosts = new ArrayList<>();
    for (String name : names) {
      int count = slots.isEmpty() ? 1 : Math.max(1, slots.get(hosts.size()));
      hosts.add(new HostEntry(name, count, OptionalInt.empty(), name));
    }
    Optional<String> thisNode = Optional.ofNullable(environment.get("SLURMD_NODENAME"));
    return Optional.of(
        new Allocation(BatchScheduler.SLURM, hosts, thisNode.filter(names::contains)));
  }

  /**
   * The node file has a line for each slot, and begins with the host that runs the job's script.
   */
  public static Optional<Allocation> ofPbs(Map<String, String> environment) {
    String file = environment.getOrDefault("PBS_NODEFILE", "");
    if (file.isBlank()) {
      return Optional.empty();
    }
    Map<String, HostEntry> hosts = new LinkedHashMap<>();
    try {
      for (HostEntry line : Hostfile.read(file)) {
        hosts.merge(lowerCase(line.address()), line, (a, b) -> a.withSlots(a.slots() + b.slots()));
      }
    } catch (DiagnosedException unusable) {
      throw new DiagnosedException(
          "BadHosts",
          "PBS_NODEFILE: " + unusable.diagnosis().evidence(),
          "Run mpiexec from the PBS job's script, or unset the variable.");
    }
    List<HostEntry> list = List.copyOf(hosts.values());
    return Optional.of(
        new Allocation(BatchScheduler.PBS, list, Optional.of(list.getFirst().address())));
  }

  public BatchScheduler scheduler() {
    return scheduler;
  }

  /** One entry for each node. */
  public List<HostEntry> hosts() {
    return hosts;
  }

  /** The node that mpiexec runs on, if the scheduler has put it on one. */
  public Optional<String> thisHost() {
    return thisHost;
  }

  /** The scheduler's name for a host, which the user may write with or without its domain. */
  public Optional<String> schedulerName(HostEntry host) {
    return Optional.ofNullable(byName.get(lowerCase(host.address())))
        .or(
            () ->
                Optional.ofNullable(byName.get(withoutDomain(host.address())))
                    .filter(node -> !node.contains(".")));
  }

  private static Optional<SlurmList> list(Map<String, String> environment, String... variables) {
    return Stream.of(variables)
        .filter(variable -> !environment.getOrDefault(variable, "").isBlank())
        .findFirst()
        .map(variable -> new SlurmList(variable, environment.getOrDefault(variable, "")));
  }

  private static String withoutDomain(String name) {
    return lowerCase(name).split("\\.", 2)[0];
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
