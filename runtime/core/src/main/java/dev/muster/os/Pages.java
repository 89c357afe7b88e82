package dev.muster.os;

/** Advice to the kernel about pages of this process. */
public final class Pages {
  private static final int MADV_POPULATE_WRITE = 23;

  /** Every size of page that Linux commonly has divides this. */
  private static final long LARGEST_BYTES = 64 << 10;

  private static final long SMALLEST_BYTES = 4 << 10;

  private Pages() {}

  /** Maps the pages of a range for writing. Before Linux 5.14 it does nothing. */
  public static void populate(long address, long bytes) {
    for (long page = SMALLEST_BYTES; page <= LARGEST_BYTES; page *= 4) {
      long start = address & -page;
      if (Syscall.MADVISE.call(start, address + bytes - start, MADV_POPULATE_WRITE) == 0) {
        return;
      }
    }
  }
}
