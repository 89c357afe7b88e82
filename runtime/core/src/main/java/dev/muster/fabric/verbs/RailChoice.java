package dev.muster.fabric.verbs;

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
 * Chooses a rank's port and GID. The ports pass one test after another. The test that leaves none
 * is the cause, told of the port that came furthest.
 */
final class RailChoice {
  private final Settings settings;
  private final String host;

  /** Takes the name by which the job knows this host. If it is an address, that one wins a tie. */
  RailChoice(Settings settings, String host) {
    this.settings = settings;
    this.host = host;
  }

  /**
   * Returns the fastest rail that the settings allow.
   *
   * @throws DiagnosedException if there is none
   */
  Rail among(List<Port> all) {
    if (all.isEmpty()) {
      throw new DiagnosedException(PortDiagnoses.noDevice());
    }
    List<Port> ports = wanted(all);
    ports = keep(ports, port -> port.kind() != Port.Kind.OTHER, PortDiagnoses::otherKind);
    ports = accessible(ports);
    ports = keep(ports, Port::isActive, PortDiagnoses::portDown);
    ports = keep(ports, port -> !gids(port).isEmpty(), this::noGid);
    return ports.stream()
        .flatMap(port -> gids(port).stream().map(gid -> new Rail(port, gid, keyIndex(port))))
        .min(
            Comparator.comparingDouble((Rail rail) -> -rail.port().gigabits())
                .thenComparing(rail -> rail.port().kind())
                .thenComparing(rail -> !rail.gid().address().getHostAddress().equals(host))
                .thenComparing(rail -> !(rail.gid().address() instanceof Inet4Address)))
        .orElseThrow();
  }

  private static List<Port> accessible(List<Port> ports) {
    return keep(ports, port -> port.access() == Port.Access.GRANTED, PortDiagnoses::noAccess);
  }

  private List<Port> wanted(List<Port> all) {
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
    List<Port> open = accessible(all);
    // InfiniBand needs no interface, and many clusters give it none.
    return keep(
        open, port -> port.kind() == Port.Kind.INFINIBAND, _ -> PortDiagnoses.notRdma(iface, all));
  }

  /** The GIDs of a port that may be used. */
  private List<Gid> gids(Port port) {
    OptionalInt index = settings.verbs().gidIndex();
    if (index.isPresent()) {
      return port.gids().stream().filter(gid -> gid.index() == index.getAsInt()).toList();
    }
    if (port.kind() == Port.Kind.INFINIBAND) {
      return port.gids().stream().limit(1).toList();
    }
    Optional<String> iface = settings.iface().filter(port::serves);
    return port.gids().stream()
        .filter(gid -> gid.isRoutable() && gid.iface().equals(iface.orElse(gid.iface())))
        .toList();
  }

  private int keyIndex(Port port) {
    return port.partitions().getOrDefault(settings.iface().orElse(""), 0);
  }

  private Diagnosis noGid(Port port) {
    OptionalInt index = settings.verbs().gidIndex();
    return index.isPresent()
        ? PortDiagnoses.noSuchGid(port, index.getAsInt())
        : PortDiagnoses.noRoutableGid(port, settings.iface().filter(port::serves));
  }

  private static List<Port> keep(
      List<Port> ports, Predicate<Port> test, Function<Port, Diagnosis> otherwise) {
    List<Port> kept = ports.stream().filter(test).toList();
    if (kept.isEmpty()) {
      throw new DiagnosedException(otherwise.apply(ports.getFirst()));
    }
    return kept;
  }
}
