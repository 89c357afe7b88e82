package dev.muster.rma;

import static java.util.Objects.requireNonNull;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.packing.ByteOrderCheck;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a rank has in a window, by address. A window that is not dynamic has one region,
 * at address 0.
 */
final class WindowMemory {
  /** The gap between attached regions, so that an access just past one does not hit the next. */
  private static final long GAP = 4096;

  private record Region(Memory memory, long bytes) {}

  private final int rank;
  private final NavigableMap<Long, Region> byAddress = new TreeMap<>();
  private final IdentityHashMap<Object, Long> addresses = new IdentityHashMap<>();

  /** No address is used twice, so a stale one finds nothing. */
  private long next = GAP;

  private boolean atRealAddresses;

  WindowMemory(int rank) {
    this.rank = rank;
  }

  /** The bytes in the first {@code size} elements of a buffer, which must be fit for a window. */
  static long checkedBytes(@Nullable Memory buffer, long size) {
    if (size < 0) {
      throw new CallException(ErrorClass.SIZE, "size " + size + " is negative");
    }
    Primitive element = buffer == null ? Primitive.BYTE : Primitive.of(buffer.element());
    boolean unused = size == 0 || (buffer != null && buffer.size() == 0 && buffer.pointer() < 0);
    Memory memory = PackedData.forWriting("base buffer", buffer, unused ? 0 : 1, element);
    long held = memory.size() / memory.element().size();
    if (size > held) {
      throw new CallException(
          ErrorClass.SIZE, "size " + size + " is beyond the base buffer, which holds " + held);
    }
    return size * memory.element().size();
  }

  void setOnlyRegion(Memory memory, long bytes) {
    byAddress.put(0L, new Region(memory, bytes));
  }

  void attach(Object key, Memory memory, long bytes) {
    if (addresses.putIfAbsent(key, next) != null) {
      throw new CallException(ErrorClass.RMA_ATTACH, "the base buffer is already attached");
    }
    byAddress.put(next, new Region(memory, bytes));
    next += (Math.ceilDiv(bytes, GAP) + 1) * GAP;
  }

  /** Attaches memory for a program whose displacements are real addresses. */
  void attachAt(long address, long bytes) {
    Map.Entry<Long, Region> before = byAddress.floorEntry(address + Math.max(0, bytes - 1));
    if (before != null && before.getKey() + Math.max(1, before.getValue().bytes()) > address) {
      throw new CallException(ErrorClass.RMA_ATTACH, "the memory overlaps some that is attached");
    }
    atRealAddresses = true;
    byAddress.put(address, new Region(Memory.at(address).slice(0, bytes), bytes));
  }

  void detachAt(long address) {
    if (byAddress.remove(address) == null) {
      throw new CallException(ErrorClass.BASE, "the base buffer is not attached to the window");
    }
  }

  void detach(Object key) {
    byAddress.remove(address(key));
    addresses.remove(key);
  }

  void clear() {
    byAddress.clear();
    addresses.clear();
  }

  long address(Object key) {
    Long address = addresses.get(key);
    if (address == null) {
      throw new CallException(ErrorClass.BASE, "the base buffer is not attached to the window");
    }
    return address;
  }

  CallException arenaClosedError() {
    return new CallException(
        ErrorClass.RMA_RANGE, "rank " + rank + " has closed the arena of its window's memory");
  }

  /** Extends a region by those that follow it without a gap, as far as a command reaches. */
  private Map.Entry<Long, Region> withAdjacent(
      Map.Entry<Long, Region> first, RmaCommand command, Type type) {
    long start = first.getKey();
    long bytes = first.getValue().bytes();
    while (!PackedData.fits(bytes, command.displacement() - start, command.count(), type)) {
      Region following = byAddress.get(start + bytes);
      if (following == null || following.bytes() == 0) {
        return first;
      }
      bytes += following.bytes();
    }
    return bytes == first.getValue().bytes()
        ? first
        : Map.entry(start, new Region(Memory.at(start).slice(0, bytes), bytes));
  }

  /** The packed data of the elements that a command names. */
  Memory locate(RmaCommand command, Type type) {
    Map.Entry<Long, Region> entry =
        byAddress.floorEntry(command.displacement() + type.trueLowerBound());
    if (entry != null && atRealAddresses) {
      entry = withAdjacent(entry, command, type);
    }
    long offset = entry == null ? 0 : command.displacement() - entry.getKey();
    if (entry == null
        || !PackedData.fits(entry.getValue().bytes(), offset, command.count(), type)) {
      throw new CallException(
          ErrorClass.RMA_RANGE,
          "targetDisp %d with targetCount %d is not within a buffer that rank %d has attached"
              .formatted(command.displacement(), command.count(), rank));
    }
    Memory memory = entry.getValue().memory();
    if (!memory.isAlive()) {
      throw arenaClosedError();
    }
    if (memory.isSwapped()) {
      ByteOrderCheck.check("window of rank " + rank, memory, type);
    }
    return requireNonNull(PackedData.at(memory, offset, command.count(), type));
  }
}
