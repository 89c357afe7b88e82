package dev.muster.fabric.verbs.discovery;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Reads a host's RDMA ports from the kernel's files, which needs no library and no permission. */
public final class Sysfs {
  public static final Sysfs OF_HOST = new Sysfs(Path.of("/"));

  private static final String IP_OVER_INFINIBAND = "32";
  private static final int PARTITION_BITS = 0x7fff;

  /** An address handle has one byte for the index of its GID. */
  private static final int MAX_GIDS = 256;

  /** Enough to tell a port's interface. A pod may see a hundred devices that are not its own. */
  private static final int MAX_GIDS_IF_CLOSED = 4;

  private final Path classes;
  private final Path deviceFiles;

  /** Reads the files under {@code root}, which holds sys and dev. */
  Sysfs(Path root) {
    this.classes = root.resolve("sys/class");
    this.deviceFiles = root.resolve("dev/infiniband");
  }

  public boolean hasDevices() {
    return !list(classes.resolve("infiniband")).isEmpty();
  }

  public List<VerbsPort> ports() {
    Map<String, String> files = new HashMap<>();
    for (String file : list(classes.resolve("infiniband_verbs"))) {
      files.put(read(classes.resolve("infiniband_verbs", file, "ibdev")), file);
    }
    List<VerbsPort> ports = new ArrayList<>();
    for (String device : list(classes.resolve("infiniband"))) {
      Path file = deviceFiles.resolve(files.getOrDefault(device, "uverbs*"));
      for (String number : list(classes.resolve("infiniband", device, "ports"))) {
        ports.add(port(device, Integer.parseInt(number), file));
      }
    }
    return ports;
  }

  /** The port's state at this moment. */
  public String state(VerbsPort port) {
    return word(directory(port.device(), port.number()).resolve("state"));
  }

  private Path directory(String device, int port) {
    return classes.resolve("infiniband", device, "ports", Integer.toString(port));
  }

  private VerbsPort port(String device, int number, Path file) {
    Path directory = directory(device, number);
    VerbsPort.Kind kind = VerbsPort.Kind.OTHER;
    if (word(classes.resolve("infiniband", device, "node_type")).equals("CA")) {
      boolean ethernet = read(directory.resolve("link_layer")).equals("Ethernet");
      kind = ethernet ? VerbsPort.Kind.ROCE : VerbsPort.Kind.INFINIBAND;
    }
    VerbsPort.Access access = access(file);
    List<Gid> gids =
        gids(directory, access == VerbsPort.Access.GRANTED ? MAX_GIDS : MAX_GIDS_IF_CLOSED);
    String rate = read(directory.resolve("rate")).split(" ", -1)[0];
    return new VerbsPort(
        device,
        number,
        kind,
        file,
        access,
        word(directory.resolve("state")),
        word(directory.resolve("phys_state")),
        rate.isEmpty() ? 0 : Double.parseDouble(rate),
        gids,
        kind == VerbsPort.Kind.INFINIBAND ? partitions(directory, gids) : Map.of());
  }

  private static VerbsPort.Access access(Path file) {
    if (Files.notExists(file)) {
      return VerbsPort.Access.NO_FILE;
    }
    return Files.isReadable(file) && Files.isWritable(file)
        ? VerbsPort.Access.GRANTED
        : VerbsPort.Access.DENIED;
  }

  /** The table has holes, where an address was removed or belongs to another namespace. */
  private static List<Gid> gids(Path port, int most) {
    List<Gid> gids = new ArrayList<>();
    int entries = Math.min(most, list(port.resolve("gids")).size());
    for (int index = 0; index < entries; index++) {
      String name = Integer.toString(index);
      String digits = read(port.resolve("gids", name)).replace(":", "");
      if (digits.length() == 32 && HexFormat.fromHexDigitsToLong(digits, 16, 32) != 0) {
        gids.add(
            new Gid(
                index,
                HexFormat.fromHexDigitsToLong(digits, 0, 16),
                HexFormat.fromHexDigitsToLong(digits, 16, 32),
                read(port.resolve("gid_attrs/types", name)),
                read(port.resolve("gid_attrs/ndevs", name))));
      }
    }
    return gids;
  }

  /** The hardware address of an IP-over-InfiniBand interface ends with its port's GUID. */
  private Map<String, Integer> partitions(Path port, List<Gid> gids) {
    Map<String, Integer> partitions = new HashMap<>();
    for (String iface : list(classes.resolve("net"))) {
      Path directory = classes.resolve("net", iface);
      if (read(directory.resolve("type")).equals(IP_OVER_INFINIBAND)) {
        String address = read(directory.resolve("address")).replace(":", "");
        if (gids.stream()
            .anyMatch(gid -> address.endsWith(HexFormat.of().toHexDigits(gid.low())))) {
          partitions.put(iface, pkeyIndex(port, partition(directory.resolve("pkey"))));
        }
      }
    }
    return partitions;
  }

  /** An interface whose key is not in the table has no carrier, so any index will do for it. */
  private static int pkeyIndex(Path port, int partition) {
    int entries = list(port.resolve("pkeys")).size();
    for (int index = 0; index < entries; index++) {
      if (partition(port.resolve("pkeys", Integer.toString(index))) == partition) {
        return index;
      }
    }
    return 0;
  }

  /** A P_Key without its top bit, which tells full members from limited ones. */
  private static int partition(Path key) {
    String text = read(key);
    return text.isEmpty() ? -1 : Integer.decode(text) & PARTITION_BITS;
  }

  /** Reads a value such as "4: ACTIVE", and returns the word after the colon. */
  private static String word(Path file) {
    String text = read(file);
    return text.substring(text.indexOf(':') + 1).strip();
  }

  /** Returns "" if the kernel refuses, as it does for the attributes of an unused GID entry. */
  private static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException refused) {
      return "";
    }
  }

  private static List<String> list(Path directory) {
    String[] names = new File(directory.toString()).list();
    if (names == null) {
      return List.of();
    }
    Arrays.sort(names);
    return List.of(names);
  }
}
