package dev.muster.fabric.verbs.discovery;

import static java.util.stream.Collectors.joining;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.settings.Setting;
import dev.muster.settings.VerbsSettings;
import java.util.List;
import java.util.Optional;

/**
 * Each reason why no RDMA port of a host can be used, with its remedy. docs/verbs.md lists them.
 */
public final class PortDiagnoses {
  private static final String DEVICE = Setting.VERBS_DEVICE.variable();
  private static final String IFACE = Setting.IFACE.variable();

  /** How many devices or GIDs a message lists. */
  private static final int MAX_LISTED = 8;

  private PortDiagnoses() {}

  static Diagnosis noDevice() {
    return new Diagnosis(
        "VerbsNoDevice",
        "This host has no RDMA device: /sys/class/infiniband lists none.",
        "Load the adapter's RDMA driver; in a pod, ask for a device with network.device. Or leave"
            + " verbs out of "
            + Setting.FABRICS.variable()
            + ".");
  }

  static Diagnosis noSuchDevice(VerbsSettings.Device wanted, List<VerbsPort> ports) {
    return new Diagnosis(
        "VerbsNoDevice",
        "This host has no RDMA device " + wanted + ".",
        "Set "
            + DEVICE
            + " to one of "
            + some(ports.stream().map(VerbsPort::name).toList())
            + ", or leave it unset.");
  }

  static Diagnosis otherKind(VerbsPort port) {
    return new Diagnosis(
        "VerbsNoDevice",
        "The RDMA device " + port.device() + " speaks neither InfiniBand nor RoCE.",
        "Switch it to RoCE if it can be, or set " + Setting.FABRICS.variable() + " to shm,tcp.");
  }

  static Diagnosis noAccess(VerbsPort port) {
    if (port.access() != VerbsPort.Access.NO_FILE) {
      return denied(port, "Permission denied");
    }
    return new Diagnosis(
        "VerbsNoPermission",
        "This host has the RDMA device "
            + port.device()
            + ", but not its file "
            + port.file()
            + ".",
        "In a pod, ask for the device with network.device; in a container, pass /dev/infiniband"
            + " in; on a host, run modprobe ib_uverbs.");
  }

  public static Diagnosis denied(VerbsPort port, String error) {
    return new Diagnosis(
        "VerbsNoPermission",
        "The RDMA device "
            + port.device()
            + " cannot be opened: "
            + port.file()
            + ": "
            + error
            + ".",
        "Let this user read and write that file. In a pod, ask for the device with network.device.");
  }

  static Diagnosis portDown(VerbsPort port) {
    boolean unmanaged =
        port.kind() == VerbsPort.Kind.INFINIBAND && port.physicalState().equals("LinkUp");
    return new Diagnosis(
        "VerbsPortDown",
        "The RDMA port "
            + port.name()
            + " is "
            + port.state()
            + ", with its link "
            + port.physicalState()
            + ".",
        unmanaged
            ? "Start a subnet manager, such as opensm, on this fabric."
            : "Connect it and bring its interface up, or name another port in " + DEVICE + ".");
  }

  static Diagnosis notRdma(String iface, List<VerbsPort> ports) {
    List<String> served =
        ports.stream().flatMap(port -> port.gids().stream()).map(Gid::iface).distinct().toList();
    return new Diagnosis(
        "VerbsNoGid",
        "No RDMA device has a GID of the interface " + iface + ".",
        (served.isEmpty()
                ? "Give this pod an interface of the adapter, with network.mode Host or SRIOV"
                : "Set " + IFACE + " to one of " + some(served))
            + ", or name a device in "
            + DEVICE
            + ".");
  }

  static Diagnosis noRoutableGid(VerbsPort port, Optional<String> iface) {
    return new Diagnosis(
        "VerbsNoGid",
        "The RDMA port "
            + port.name()
            + " has no RoCE v2 GID with an IP address"
            + iface.map(name -> " of " + name).orElse("")
            + ". "
            + table(port),
        port.gids().isEmpty()
            ? "Give this pod an interface of the adapter, with network.mode Host or SRIOV."
            : "Give its interface an IP address, or pick a GID with "
                + Setting.VERBS_GID_INDEX.variable()
                + ".");
  }

  static Diagnosis noSuchGid(VerbsPort port, int index) {
    return new Diagnosis(
        "VerbsNoGid",
        "The RDMA port " + port.name() + " has no GID at index " + index + ". " + table(port),
        "Leave "
            + Setting.VERBS_GID_INDEX.variable()
            + " unset: an index differs between hosts, and between pods.");
  }

  private static String table(VerbsPort port) {
    return port.gids().isEmpty()
        ? "It has none in this network namespace."
        : "It has " + some(port.gids()) + ".";
  }

  private static String some(List<?> all) {
    return all.stream().limit(MAX_LISTED).map(Object::toString).collect(joining(", "))
        + (all.size() > MAX_LISTED ? " and " + (all.size() - MAX_LISTED) + " more" : "");
  }
}
