package dev.muster.fabric.verbs.discovery;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.settings.Settings;
import dev.muster.settings.VerbsSettings;
import java.net.Inet4Address;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Selects a rank's port and GID. The ports pass through one filter after another. If a filter
 * leaves none, it gives the diagnosis, about the first port that reached it.
 */
public final class PortSelector {
  private final Settings settings;
  private final String host;

  /**
   * Creates a selector.
   *
   * @param host the name by which the job knows this host; if it is an address, the GID with that
   *     address wins a tie
   */
  public PortSelector(Settings settings, String host) {
    this.settings = settings;
    this.host = host;
  }

  /**
   * Returns the fastest port that the settings allow.
   *
   * @throws DiagnosedException if there is none
   */
  public SelectedPort select(List<VerbsPort> all) {
    if (all.isEmpty()) {
      throw new DiagnosedException(PortDiagnoses.noDevice());
    }
    List<VerbsPort> ports = wanted(all);
    ports = keep(ports, port -> port.kind() != VerbsPort.Kind.OTHER, PortDiagnoses::otherKind);
    ports = accessible(ports);
    ports = keep(ports, VerbsPort::isActive, PortDiagnoses::portDown);
    ports = keep(ports, port -> !gids(port).isEmpty(), this::noGid);
    return ports.stream()
        .flatMap(
            port -> gids(port).stream().map(gid -> new SelectedPort(port, gid, pkeyIndex(port))))
        .min(
            Comparator.comparingDouble((SelectedPort selected) -> -selected.port().gigabits())
                .thenComparing(selected -> selected.port().kind())
                .thenComparing(selected -> !selected.gid().address().getHostAddress().equals(host))
                .thenComparing(selected -> !(selected.gid().address() instanceof Inet4Address)))
        .orElseThrow();
  }

  private static List<VerbsPort> accessible(List<VerbsPort> ports) {
    return keep(ports, port -> port.access() == VerbsPort.Access.GRANTED, PortDiagnoses::noAccess);
  }

  private List<VerbsPort> wanted(List<VerbsPort> all) {
    Optional<VerbsSettings.Device> device = settings.verbs().device();
    if (device.isPresent()) {
      String name = device.get().name();
      OptionalInt number = device.get().port();
      return keep(
          all,
          port -> port.device().equals(name) && number.orElse(port.number()) == port.number(),
          _ -> PortDiagnoses.noSuchDevice(device.get(), all));
    }
    if (settings.iface().isEmpty()) {
      return all;
    }
    String iface = settings.iface().get();
    if (all.stream().anyMatch(port -> port.serves(iface))) {
      return all.stream().filter(port -> port.serves(iface)).toList();
    }
    // A pod that asked for no device sees none of its interfaces either.
    List<VerbsPort> open = accessible(all);
    // InfiniBand needs no interface, and many clusters give it none.
    return keep(
        open,
        port -> port.kind() == VerbsPort.Kind.INFINIBAND,
        _ -> PortDiagnoses.notRdma(iface, all));
  }

  /** The GIDs of a port that may be used. */
  private List<Gid> gids(VerbsPort port) {
    OptionalInt index = settings.verbs().gidIndex();
    if (index.isPresent()) {
      return port.gids().stream().filter(gid -> gid.index() == index.getAsInt()).toList();
    }
    if (port.kind() == VerbsPort.Kind.INFINIBAND) {
      return port.gids().stream().limit(1).toList();
    }
    Optional<String> iface = settings.iface().filter(port::serves);
    return port.gids().stream()
        .filter(gid -> gid.isRoutable() && gid.iface().equals(iface.orElse(gid.iface())))
        .toList();
  }

  private int pkeyIndex(VerbsPort port) {
    return port.partitions().getOrDefault(settings.iface().orElse(""), 0);
  }

  private Diagnosis noGid(VerbsPort port) {
    OptionalInt index = settings.verbs().gidIndex();
    return index.isPresent()
        ? PortDiagnoses.noSuchGid(port, index.getAsInt())
        : PortDiagnoses.noRoutableGid(port, settings.iface().filter(port::serves));
  }

  private static List<VerbsPort> keep(
      List<VerbsPort> ports, Predicate<VerbsPort> test, Function<VerbsPort, Diagnosis> otherwise) {
    List<VerbsPort> kept = ports.stream().filter(test).toList();
    if (kept.isEmpty()) {
      throw new DiagnosedException(otherwise.apply(ports.getFirst()));
    }
    return kept;
  }
}
