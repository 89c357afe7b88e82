package dev.muster.info;

import dev.muster.settings.MemoryKinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code MPI_Win_get_info} reports: every hint that MPI 4.1 reserves for a window, with its
 * default if the program has given none. Muster is right whatever they assert.
 */
public final class WindowHints {
  private static final List<Map.Entry<String, String>> DEFAULTS =
      List.of(
          Map.entry("no_locks", "false"),
          Map.entry("accumulate_ordering", "rar,raw,war,waw"),
          Map.entry("accumulate_ops", "same_op_no_op"),
          Map.entry("mpi_accumulate_granularity", "0"),
          Map.entry("same_size", "false"),
          Map.entry("same_disp_unit", "false"),
          Map.entry("alloc_shared_noncontig", "false"));

  private WindowHints() {}

  /** Takes the hints that the program gave, and the kinds of memory of its session or its job. */
  public static Map<String, String> inUse(Map<String, String> given, String memoryKinds) {
    Map<String, String> used = new LinkedHashMap<>();
    for (Map.Entry<String, String> hint : DEFAULTS) {
      used.put(hint.getKey(), given.getOrDefault(hint.getKey(), hint.getValue()));
    }
    used.put(MemoryKinds.KEY, memoryKinds);
    return used;
  }
}
