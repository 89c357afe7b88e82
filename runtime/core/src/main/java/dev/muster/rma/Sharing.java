package dev.muster.rma;

import java.util.Map;

/** Which ranks can load and store the memory that a window allocates. */
public enum Sharing {
  /**
   * The ranks of a host share their parts if there is ample shared memory, and otherwise each part
   * is private. This is {@code MPI_Win_allocate}.
   */
  WHERE_POSSIBLE,

  /** All ranks must share their parts, which follow each other without a gap. */
  CONTIGUOUS,

  /** All ranks must share their parts, each of which begins on a page of its own. */
  NONCONTIGUOUS;

  /** The sharing of {@code MPI_Win_allocate_shared} with these hints. */
  public static Sharing required(Map<String, String> hints) {
    return "true".equals(hints.get("alloc_shared_noncontig")) ? NONCONTIGUOUS : CONTIGUOUS;
  }
}
