package dev.muster.info;

import dev.muster.settings.MemoryKinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code MPI_Comm_get_info} reports: every hint that MPI 4.1 reserves for a communicator, with
 * its default if the program has given none. Muster is right whatever they assert.
 */
public final class CommunicatorHints {
  private static final List<String> ASSERTIONS =
      List.of(
          "mpi_assert_no_any_tag",
          "mpi_assert_no_any_source",
          "mpi_assert_exact_length",
          "mpi_assert_allow_overtaking",
          "mpi_assert_strict_persistent_collective_ordering");

  private static final String ASSERTED_KINDS = "mpi_assert_memory_alloc_kinds";

  private CommunicatorHints() {}

  /** Takes the hints that the program gave, and the kinds of memory of its session or its job. */
  public static Map<String, String> inUse(Map<String, String> given, String memoryKinds) {
    Map<String, String> used = new LinkedHashMap<>();
    for (String key : ASSERTIONS) {
      String value = given.getOrDefault(key, "").strip();
      used.put(key, Boolean.toString(value.equalsIgnoreCase("true") || value.equals("1")));
    }
    used.put(MemoryKinds.KEY, memoryKinds);
    String asserted = given.get(ASSERTED_KINDS);
    if (asserted != null && MemoryKinds.areAllSupported(asserted)) {
      used.put(ASSERTED_KINDS, asserted);
    }
    return used;
  }
}
