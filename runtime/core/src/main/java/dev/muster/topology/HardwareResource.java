package dev.muster.topology;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The types of hardware that ranks can share, from the largest down, under hwloc's names. */
public enum HardwareResource {
  MACHINE("Machine", "node"),
  PACKAGE("Package", "socket"),
  NUMA_NODE("NUMANode", "numa"),
  L3_CACHE("L3Cache", "l3ucache l3dcache"),
  L2_CACHE("L2Cache", "l2ucache l2dcache"),
  L1_CACHE("L1Cache", "l1ucache l1dcache"),
  CORE("Core", "cpu"),
  PU("PU", "hwthread");

  private static final String PROVIDER = "hwloc://";

  private final String type;

  /** The other names that MPICH takes, with spaces between them. */
  private final String aliases;

  HardwareResource(String type, String aliases) {
    this.type = type;
    this.aliases = aliases;
  }

  /** Finds a type by any of its names, in any case, with or without the provider. */
  public static Optional<HardwareResource> named(String name) {
    String bare = name.strip().toLowerCase(Locale.ROOT).replaceFirst("^" + PROVIDER, "");
    return Arrays.stream(values())
        .filter(
            one ->
                one.type.equalsIgnoreCase(bare) || List.of(one.aliases.split(" ")).contains(bare))
        .findAny();
  }

  /** The name in the form that MPI 4.1 asks for. */
  public String uri() {
    return PROVIDER + type;
  }
}
