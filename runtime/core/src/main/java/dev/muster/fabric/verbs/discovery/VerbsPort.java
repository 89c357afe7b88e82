package dev.muster.fabric.verbs.discovery;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A port of an RDMA device, as the kernel shows it to this process.
 *
 * @param file through which the device is opened
 * @param state such as ACTIVE, INIT or DOWN
 * @param physicalState such as LinkUp, Polling or Disabled
 * @param gids without the empty entries, and those of other network namespaces
 * @param partitions for each IP-over-InfiniBand interface of the port, the index of its P_Key
 */
public record VerbsPort(
    String device,
    int number,
    Kind kind,
    Path file,
    Access access,
    String state,
    String physicalState,
    double gigabits,
    List<Gid> gids,
    Map<String, Integer> partitions) {

  /** What the port speaks. */
  public enum Kind {
    INFINIBAND,
    ROCE,
    /** Such as iWARP or EFA, whose connections are not made as InfiniBand's are. */
    OTHER
  }

  /** Whether this process may open the device's file. */
  public enum Access {
    GRANTED,
    DENIED,
    NO_FILE
  }

  public boolean isActive() {
    return state.equals("ACTIVE");
  }

  /** Whether a network interface sends through this port. */
  boolean serves(String iface) {
    return partitions.containsKey(iface)
        || gids.stream().anyMatch(gid -> gid.iface().equals(iface));
  }

  /** As {@code MUSTER_VERBS_DEVICE} has it: "mlx5_0:1". */
  public String name() {
    return device + ":" + number;
  }
}
