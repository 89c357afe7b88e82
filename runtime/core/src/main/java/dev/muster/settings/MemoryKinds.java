package dev.muster.settings;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of memory allocation of MPI 4.1. Muster takes any memory that the CPU can address. */
public final class MemoryKinds {
  public static final String KEY = "mpi_memory_alloc_kinds";

  private static final Pattern SUPPORTED =
      Pattern.compile("system|mpi(:(alloc_mem|win_allocate|win_allocate_shared))*+");

  private MemoryKinds() {}

  /** Lists the default kinds, and then those of a request that Muster supports. */
  public static String granted(String requested) {
    return Stream.concat(
            Stream.of("mpi", "system"), split(requested).filter(SUPPORTED.asMatchPredicate()))
        .distinct()
        .collect(Collectors.joining(","));
  }

  public static boolean areAllSupported(String kinds) {
    return split(kinds).allMatch(SUPPORTED.asMatchPredicate());
  }

  private static Stream<String> split(String kinds) {
    return Arrays.stream(kinds.toLowerCase(Locale.ROOT).split(",", -1)).map(String::strip);
  }
}
