package dev.muster.info;

import java.util.Map;
import java.util.regex.Pattern;

/** The hints of {@code MPI_Alloc_mem} and {@code MPI_Win_allocate}. */
public final class AllocationHints {
  /** A cache line, which is also enough for any vector instruction. */
  private static final long DEFAULT_ALIGNMENT = 64;

  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

  private AllocationHints() {}

  /** Returns the alignment in bytes. A value that is not a power of two is ignored. */
  public static long alignment(Map<String, String> hints) {
    String given = hints.getOrDefault("mpi_minimum_memory_alignment", "").strip();
    long bytes = !given.isEmpty() && NUMBER.matcher(given).matches() ? Long.parseLong(given) : 0;
    return Long.bitCount(bytes) == 1 ? Math.max(bytes, DEFAULT_ALIGNMENT) : DEFAULT_ALIGNMENT;
  }
}
