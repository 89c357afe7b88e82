package dev.muster.launcher.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.protocol.BindTo;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Divides a machine among an agent's ranks. */
public final class ResourceDivider {
  private static final long AGENT_MEMORY = 96L << 20;
  private static final long MAX_AGENT_MEMORY = 384L << 20;
  private static final long MIN_RANK_MEMORY = 64L << 20;

  /**
   * What one rank gets.
   *
   * @param binding the CPUs to which it is bound, if it is
   * @param cpus how many threads it can keep busy
   * @param memory in bytes
   * @param hostCpus how many CPUs all the agent's ranks have between them; 0 if less than one
   */
  public record RankResources(Optional<BitSet> binding, int cpus, long memory, int hostCpus) {
    /** The line of {@code --report-bindings}. */
    public byte[] report(int rank, String host) {
      String how = binding.map(set -> "bound to the CPUs " + set).orElse("not bound");
      return ("rank " + rank + " on " + host + " is " + how + ".\n").getBytes(UTF_8);
    }
  }

  private final MachineResources machine;
  private final BindTo bindTo;
  private final int ranks;
  private final int machineRanks;
  private final int machineOffset;
  private final int allowedCpus;
  private final List<BitSet> units;

  /**
   * Makes the division.
   *
   * @param ranks how many the agent runs
   * @param machineRanks those, and the ranks of other agents and jobs on the same CPUs and memory
   * @param machineOffset how many of the others come first, and so have the first cores
   */
  public ResourceDivider(
      MachineResources machine, BindTo bindTo, int ranks, int machineRanks, int machineOffset) {
    this.machineOffset = machineOffset;
    this.machine = machine;
    this.bindTo = bindTo;
    this.ranks = ranks;
    this.machineRanks = machineRanks;
    List<BitSet> threads = machine.threads();
    allowedCpus = threads.size();
    boolean enoughCores = ranks * bindTo.count() <= machine.cores().size();
    units = enoughCores && bindTo.unit() != BindTo.Unit.HWTHREAD ? machine.cores() : threads;
  }

  public RankResources of(int localRank) {
    int usable = (int) Math.max(1, Math.min(allowedCpus, machine.cpuQuota()));
    Optional<BitSet> binding = binding(localRank);
    int cpus = Math.max(1, usable / machineRanks);
    return new RankResources(
        binding,
        binding.isPresent() ? Math.min(cpus, binding.get().cardinality()) : cpus,
        Math.max(MIN_RANK_MEMORY, (machine.memory() - AGENT_MEMORY) / machineRanks),
        usable * ranks / machineRanks);
  }

  /**
   * What to add to a rank's {@code oom_score_adj}, in thousandths of the memory, so that the kernel
   * kills it before the agent, which can then say what happened.
   */
  public int oomScoreIncrease() {
    return Math.clamp(Math.ceilDiv(1000 * MAX_AGENT_MEMORY, machine.memory()), 1, 1000);
  }

  private Optional<BitSet> binding(int localRank) {
    if (bindTo.unit() == BindTo.Unit.CORE || bindTo.unit() == BindTo.Unit.HWTHREAD) {
      BitSet own = new BitSet();
      for (int i = 0; i < bindTo.count(); i++) {
        own.or(units.get(((machineOffset + localRank) * bindTo.count() + i) % units.size()));
      }
      return Optional.of(own);
    }
    if (bindTo.unit() == BindTo.Unit.NONE || ranks > allowedCpus || !ownsItsCpus()) {
      return Optional.empty();
    }
    BitSet cpus = new BitSet();
    int end = (localRank + 1) * units.size() / ranks;
    for (int unit = localRank * units.size() / ranks; unit < end; unit++) {
      cpus.or(units.get(unit));
    }
    return Optional.of(cpus);
  }

  /**
   * A container's cpuset is its own when it is part of the host and exactly as large as its quota.
   * Any other cpuset is shared, and ranks that were bound in it could not move away from CPUs that
   * other containers keep busy.
   */
  private boolean ownsItsCpus() {
    if (machineRanks > ranks) {
      return false;
    }
    return machine.container()
        ? allowedCpus < machine.onlineCpus() && machine.cpuQuota() == allowedCpus
        : machine.cpuQuota() >= allowedCpus;
  }
}
