package dev.muster.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Maps anonymous memory, of which a page costs nothing until it is touched. */
@SuppressWarnings("restricted")
public final class AddressSpace {
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final int MAP_NORESERVE =
      "ppc64le".equals(System.getProperty("os.arch")) ? 0x40 : 0x4000;
  private static final int MADV_NOHUGEPAGE = 15;
  private static final long MAP_FAILED = -1;

  /** A multiple of every page size, and the lowest address that a process may map. */
  private static final long GRANULE = 1 << 16;

  /** The addresses that the kernel hands out unasked end here, or earlier on some processors. */
  private static final long END = 1L << 47;

  private static final int ATTEMPTS = 256;

  /** Bytes at a distance from the start of a mapping. Both numbers are multiples of 64 KiB. */
  public record Range(long offset, long bytes) {}

  private AddressSpace() {}

  /** Maps bytes until the arena is closed, or returns null if there is no room. */
  public static @Nullable MemorySegment map(long bytes, Arena arena) {
    long address = mmap(0, bytes);
    return address == MAP_FAILED
        ? null
        : MemorySegment.ofAddress(address).reinterpret(bytes, arena, _ -> munmap(address, bytes));
  }

  /**
   * Maps ascending ranges at their distances from each other, and nothing between them. Returns an
   * empty segment at the address from which their offsets count, or null if it finds no room. Most
   * of an address space is free, so it tries places at random.
   */
  public static @Nullable MemorySegment map(List<Range> ranges, Arena arena) {
    long places = (END - ranges.getLast().offset - ranges.getLast().bytes) / GRANULE;
    SplittableRandom random = new SplittableRandom();
    for (int attempt = 0; attempt < ATTEMPTS && places > 0; attempt++) {
      long base = GRANULE * (1 + random.nextLong(Math.max(1, places >> (attempt % 12))));
      if (mapAt(base, ranges)) {
        return MemorySegment.ofAddress(base).reinterpret(arena, _ -> unmapAt(base, ranges));
      }
    }
    return null;
  }

  /** The address is only a hint to the kernel, which therefore replaces no other mapping. */
  private static boolean mapAt(long base, List<Range> ranges) {
    for (int i = 0; i < ranges.size(); i++) {
      Range range = ranges.get(i);
      long address = mmap(base + range.offset, range.bytes);
      if (address != base + range.offset) {
        if (address != MAP_FAILED) {
          munmap(address, range.bytes);
        }
        unmapAt(base, ranges.subList(0, i));
        return false;
      }
    }
    return true;
  }

  private static void unmapAt(long base, List<Range> ranges) {
    ranges.forEach(range -> munmap(base + range.offset, range.bytes));
  }

  private static long mmap(long hint, long bytes) {
    long address =
        Libc.callForPointer(
            "mmap", hint, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address != MAP_FAILED) {
      // Otherwise one touched byte could cost 2 MiB. A kernel without huge pages refuses this.
      int _ = Libc.call("madvise", address, bytes, MADV_NOHUGEPAGE);
    }
    return address;
  }

  private static void munmap(long address, long bytes) {
    Libc.check("munmap", address, bytes);
  }
}
