package dev.muster.fabric.verbs.failure;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.settings.Setting;

/**
 * Each reason why verbs fails on a port that has been selected, with its remedy. docs/verbs.md
 * lists them.
 */
public final class VerbsDiagnoses {
  private static final String DEVICE = Setting.VERBS_DEVICE.variable();
  private static final String IFACE = Setting.IFACE.variable();
  private static final String RAISE_MEMLOCK =
      "Raise it with ulimit -l, in /etc/security/limits.conf, or for pods with LimitMEMLOCK in the"
          + " container runtime's service.";

  private VerbsDiagnoses() {}

  static Diagnosis noDeviceAt(String peer) {
    return new Diagnosis(
        "VerbsNoDevice",
        "This host has an RDMA device, but " + peer + " has none.",
        "Load the adapter's RDMA driver there, or keep the job to hosts that have one.");
  }

  public static Diagnosis noLibrary(String error) {
    return new Diagnosis(
        "VerbsNoLibrary",
        "libibverbs cannot be loaded: " + error + ".",
        "Install libibverbs1 and ibverbs-providers (Debian, Ubuntu), or libibverbs (RHEL, SUSE).");
  }

  public static Diagnosis noProvider(VerbsPort port) {
    return new Diagnosis(
        "VerbsNoLibrary",
        "libibverbs has no provider for the RDMA device " + port.device() + ".",
        "Install ibverbs-providers (Debian, Ubuntu), or the libibverbs of the adapter's maker.");
  }

  public static Diagnosis noBindings(String error) {
    return new Diagnosis(
        "VerbsNoLibrary",
        "Muster's bindings to libibverbs cannot be loaded: " + error + ".",
        "Use lib/mpi.jar where it is in the distribution, or set MUSTER_HOME to the distribution.");
  }

  public static Diagnosis memlockTooLow(long limit, long least) {
    return new Diagnosis(
        "VerbsMemlockTooLow",
        "The memlock limit is " + kib(limit) + ", and verbs needs " + kib(least) + ".",
        RAISE_MEMLOCK);
  }

  public static Diagnosis memlockSpent(String call, long limit) {
    return new Diagnosis(
        "VerbsMemlockTooLow",
        call + " could not pin memory: the memlock limit of " + kib(limit) + " is spent.",
        RAISE_MEMLOCK);
  }

  public static Diagnosis tooManyPeers(int most, long limit, boolean raisingHelps) {
    return new Diagnosis(
        raisingHelps ? "VerbsMemlockTooLow" : "VerbsFailed",
        "A rank has verbs connections to "
            + most
            + " others, which is the most"
            + (raisingHelps ? " that a memlock limit of " + kib(limit) + " allows." : "."),
        raisingHelps ? RAISE_MEMLOCK : "Leave " + Setting.FABRICS.variable() + " unset.");
  }

  public static Diagnosis callFailed(String call, VerbsPort port, String error) {
    return new Diagnosis(
        "VerbsFailed",
        call + " failed on the RDMA port " + port.name() + ": " + error + ".",
        "See dmesg for the driver's reason, and try the port with ibv_rc_pingpong.");
  }

  public static Diagnosis unreachable(String ours, String theirs, String how) {
    return new Diagnosis(
        "VerbsPeerUnreachable",
        "Verbs does not reach from " + ours + " to " + theirs + ": " + how + ".",
        "Pick ports on one network with "
            + IFACE
            + " or "
            + DEVICE
            + ". If they are, let UDP port 4791 through for RoCE, and try "
            + Setting.VERBS_MTU.variable()
            + "=1024.");
  }

  public static Diagnosis linkLost(String ours, String theirs, String how) {
    return new Diagnosis(
        "VerbsLinkLost",
        "The verbs link from " + ours + " to " + theirs + " was lost: " + how + ".",
        "Check the cables, the switch ports and the adapters' error counters on both hosts.");
  }

  public static Diagnosis deviceLost(VerbsPort port, String event) {
    return new Diagnosis(
        "VerbsDeviceLost",
        "The RDMA device " + port.device() + " has stopped working: " + event + ".",
        "See dmesg on this host for the driver's reason.");
  }

  private static String kib(long bytes) {
    return (bytes >> 10) + " KiB";
  }
}
