package dev.muster.fabric.verbs;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.fabric.verbs.device.RdmaDevice;
import dev.muster.fabric.verbs.discovery.PortSelector;
import dev.muster.fabric.verbs.discovery.SelectedPort;
import dev.muster.fabric.verbs.discovery.Sysfs;
import dev.muster.fabric.verbs.discovery.VerbsPort;
import dev.muster.settings.Settings;
import java.util.List;

/** Tells what RDMA hardware this host has, and whether a rank could use it. */
public final class VerbsHost {

  private VerbsHost() {}

  /** Whether there is any RDMA device. It costs one system call. */
  public static boolean hasDevices() {
    return Sysfs.OF_HOST.hasDevices();
  }

  /** The ports of all RDMA devices, whether usable or not. */
  public static List<VerbsPort> ports() {
    return Sysfs.OF_HOST.ports();
  }

  /**
   * Opens the device as a rank with these settings would, and returns its port and GID.
   *
   * @throws DiagnosedException with the cause, if it could not use verbs
   */
  public static SelectedPort check(Settings settings) {
    try (RdmaDevice device = open(settings, "", 1)) {
      return device.selected;
    }
  }

  static RdmaDevice open(Settings settings, String host, int peers) {
    return new RdmaDevice(new PortSelector(settings, host).select(ports()), peers);
  }
}
