package dev.muster.datatype.reduction;

import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.layout.Layout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.os.AddressSpace;
import dev.muster.os.AddressSpace.Range;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Memory for an operand of a user's function, whose data may be spread over much of the address
 * space. Only the pages that hold data cost anything.
 */
final class SparseOperand implements BlockConsumer {
  /** The pieces of memory are multiples of this, which is one of every page size. */
  private static final long MIN_GRANULE = 1 << 16;

  /** A function may assign a whole struct, of which the datatype has only some fields. */
  private static final int MARGIN_BYTES = 4096;

  /** The kernel limits the mappings of a process, by default to 65,530. */
  private static final int MAX_RANGES = 8192;

  /** The start and the end of each range that holds data. None touches another. */
  private TreeMap<Long, Long> ranges = new TreeMap<>();

  private long granule = MIN_GRANULE;

  private SparseOperand() {}

  /**
   * Maps {@code bytes} for {@code count} elements at {@code origin}, until the arena is closed.
   *
   * @param mayHaveHoles whether the gaps may be left out, if there is no room for them. That is so
   *     under {@code ulimit -v}, and for addresses on both the stack and the heap.
   */
  @SuppressWarnings("restricted")
  static MemorySegment map(
      Layout layout, int count, long origin, long bytes, boolean mayHaveHoles, Arena arena) {
    MemorySegment memory = AddressSpace.map(bytes, arena);
    if (memory == null && mayHaveHoles) {
      SparseOperand operand = new SparseOperand();
      layout.locate(origin, 0, count * layout.bytes(), operand);
      memory = AddressSpace.map(operand.ranges(), arena);
    }
    if (memory == null) {
      throw new CallException(
          ErrorClass.NO_MEM,
          "there is no room for the operands of the op's function, which span " + bytes + " bytes");
    }
    return memory.reinterpret(bytes);
  }

  @Override
  public void accept(long offset, long bytes, long stride, long count) {
    if (Math.abs(stride) <= granule) {
      long last = offset + (count - 1) * stride;
      add(Math.min(offset, last), Math.max(offset, last) + bytes);
      return;
    }
    for (long i = 0; i < count; i++) {
      add(offset + i * stride, offset + i * stride + bytes);
    }
  }

  private void add(long from, long to) {
    merge(Math.max(0, from - MARGIN_BYTES), to + MARGIN_BYTES);
    while (ranges.size() > MAX_RANGES) {
      TreeMap<Long, Long> finer = ranges;
      ranges = new TreeMap<>();
      granule *= 2;
      finer.forEach(this::merge);
    }
  }

  private void merge(long from, long to) {
    long start = from & -granule;
    long end = (to + granule - 1) & -granule;
    for (Map.Entry<Long, Long> near = ranges.floorEntry(end);
        near != null && near.getValue() >= start;
        near = ranges.floorEntry(end)) {
      start = Math.min(start, near.getKey());
      end = Math.max(end, near.getValue());
      ranges.remove(near.getKey());
    }
    ranges.put(start, end);
  }

  private List<Range> ranges() {
    List<Range> all = new ArrayList<>();
    ranges.forEach((start, end) -> all.add(new Range(start, end - start)));
    return all;
  }
}
