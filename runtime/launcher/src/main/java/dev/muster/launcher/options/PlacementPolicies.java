package dev.muster.launcher.options;

import dev.muster.launcher.options.Mapping.Oversubscription;
import dev.muster.launcher.options.Mapping.Ranking;
import dev.muster.launcher.protocol.BindTo.Unit;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Reads the policies of {@code --map-by}, {@code --rank-by} and {@code --bind-to}, in Open MPI's
 * syntax. mpiexec does not know a host's topology, so a policy that needs it gets a warning if it
 * only moves ranks within a host, and is refused if it could move them to another.
 */
final class PlacementPolicies {
  private static final Set<String> IN_SLOT_ORDER = Set.of("slot", "core", "hwthread", "fill");
  private static final Set<String> PARTS_OF_A_HOST =
      Set.of("socket", "package", "numa", "l1cache", "l2cache", "l3cache");

  private boolean cyclic;
  private OptionalInt ranksPerHost = OptionalInt.empty();
  private Ranking ranking = Ranking.AS_MAPPED;
  private Oversubscription oversubscription = Oversubscription.WRAP;
  private boolean noLocal;
  private Optional<Unit> unit = Optional.empty();
  private OptionalInt cpusPerRank = OptionalInt.empty();
  private boolean cpusAreThreads;
  private boolean report;
  private final List<String> approximated = new ArrayList<>();

  /** Applies one option, and takes its values from the reader. */
  void apply(Flag flag, String option, ArgumentReader reader) {
    switch (flag) {
      case CYCLIC -> cyclic = true;
      case BY_SLOT -> cyclic = false;
      case MAP_BY -> mapBy(option, reader);
      case RANK_BY -> rankBy(option, reader);
      case BIND_TO -> bindTo(option, reader);
      case BIND_TO_CORE -> unit = Optional.of(Unit.CORE);
      case BIND_TO_NONE -> unit = Optional.of(Unit.NONE);
      case CPUS_PER_RANK -> cpusPerRank = count(option, reader);
      case HARDWARE_THREADS -> cpusAreThreads = true;
      case OVERSUBSCRIBE -> oversubscription = Oversubscription.SPREAD;
      case NO_OVERSUBSCRIBE -> oversubscription = Oversubscription.REFUSE;
      case NO_LOCAL -> noLocal = true;
      case REPORT_BINDINGS -> report = true;
      default -> throw new IllegalArgumentException(flag + " is no policy");
    }
  }

  Mapping mapping() {
    return new Mapping(cyclic, ranking, oversubscription, noLocal);
  }

  OptionalInt ranksPerHost() {
    return ranksPerHost;
  }

  /** Returns the binding that the options add up to. */
  MpiexecOptions.BindOptions binding() {
    Optional<Unit> chosen = unit;
    if (cpusPerRank.isPresent() && unit.orElse(Unit.AUTO) == Unit.AUTO) {
      chosen = Optional.of(cpusAreThreads ? Unit.HWTHREAD : Unit.CORE);
    }
    return new MpiexecOptions.BindOptions(chosen, cpusPerRank.orElse(1), report);
  }

  List<String> warnings() {
    return approximated.isEmpty() || unit.equals(Optional.of(Unit.NONE))
        ? List.of()
        : List.of(
            "For "
                + String.join(" and ", approximated)
                + ", a host's ranks take its cores in order, socket by socket, and are bound only"
                + " if the cores are the job's own or you give --bind-to core. "
                + OtherMpiFlags.OWN_LAUNCHER);
  }

  private void mapBy(String option, ArgumentReader reader) {
    String value = reader.takeValue(option, "a policy");
    List<String> parts = parts(value);
    String policy = parts.getFirst();
    int modifiers = 1;
    if (!policy.isEmpty()) {
      cyclic = policy.equals("node");
      ranksPerHost = OptionalInt.empty();
    }
    if (policy.equals("ppr")) {
      if (parts.size() < 3 || !parts.get(2).equals("node")) {
        throw reader.usageError(
            option + " counts ranks only for each node.",
            "Multiply the number out, and give ppr:N:node. " + OtherMpiFlags.OWN_LAUNCHER);
      }
      reader.putBack(parts.get(1));
      ranksPerHost = count(option + " ppr", reader);
      modifiers = 3;
    } else if (PARTS_OF_A_HOST.contains(policy)) {
      approximated.add(option + " " + policy);
    } else if (!policy.isEmpty() && !cyclic && !IN_SLOT_ORDER.contains(policy)) {
      throw OtherMpiFlags.unsupported(option + " " + value, reader);
    }
    for (String modifier : parts.subList(modifiers, parts.size())) {
      switch (modifier) {
        case "oversubscribe" -> oversubscription = Oversubscription.SPREAD;
        case "nooversubscribe" -> oversubscription = Oversubscription.REFUSE;
        case "nolocal" -> noLocal = true;
        case "hwtcpus" -> cpusAreThreads = true;
        case "corecpus" -> cpusAreThreads = false;
        case "", "noinherit" -> {}
        default -> {
          if (!modifier.startsWith("pe=")) {
            throw OtherMpiFlags.unsupported(option + " " + value, reader);
          }
          reader.putBack(modifier.substring("pe=".length()));
          cpusPerRank = count(option + " PE", reader);
        }
      }
    }
  }

  private void rankBy(String option, ArgumentReader reader) {
    String value = reader.takeValue(option, "a policy");
    String policy = value.toLowerCase(Locale.ROOT);
    if (PARTS_OF_A_HOST.contains(policy)) {
      approximated.add(option + " " + policy);
    } else if (!policy.equals("node") && !IN_SLOT_ORDER.contains(policy)) {
      throw OtherMpiFlags.unsupported(option + " " + value, reader);
    }
    ranking = policy.equals("node") ? Ranking.BY_NODE : Ranking.BY_SLOT;
  }

  private void bindTo(String option, ArgumentReader reader) {
    String value = reader.takeValue(option, "core or none");
    List<String> parts = parts(value);
    String policy = parts.getFirst();
    for (String modifier : parts.subList(1, parts.size())) {
      if (modifier.equals("report")) {
        report = true;
      } else if (!modifier.matches("overload(-allowed)?|if-supported")) {
        throw OtherMpiFlags.unsupported(option + " " + value, reader);
      }
    }
    if (PARTS_OF_A_HOST.contains(policy)) {
      approximated.add(option + " " + policy);
      unit = Optional.of(Unit.AUTO);
      return;
    }
    for (Unit named : Unit.values()) {
      if (named.name().equalsIgnoreCase(policy)) {
        unit = Optional.of(named);
        return;
      }
    }
    throw reader.badValue(option, "core or none", value);
  }

  /** Open MPI 4 puts commas between a policy's modifiers, and Open MPI 5 colons. */
  private static List<String> parts(String policy) {
    return List.of(policy.toLowerCase(Locale.ROOT).split("[:,]", -1));
  }

  private static OptionalInt count(String option, ArgumentReader reader) {
    return OptionalInt.of(reader.takeNumber(option, 1, Limits.RANKS_PER_HOST));
  }
}
