package dev.muster.datatype;

import dev.muster.datatype.layout.BasicLayout;
import dev.muster.datatype.layout.IndexedLayout;
import dev.muster.datatype.layout.Layout;
import dev.muster.datatype.layout.ResizedLayout;
import dev.muster.datatype.layout.VectorLayout;
import dev.muster.memory.ByteSwap;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/**
 * Converts packed data to external32, or back, in place in one segment. It follows the layout of a
 * type that {@link External32} gave. It works from front to back, and never overwrites what it has
 * yet to read, because no value is longer in the file than in memory.
 */
public final class External32Converter {
  private final MemorySegment data;
  private final boolean encodes;
  private long inMemory;
  private long inFile;
  private long end;

  private External32Converter(MemorySegment data, boolean encodes, long inFile, long fileBytes) {
    this.data = data;
    this.encodes = encodes;
    this.inFile = inFile;
    this.end = inFile + fileBytes;
  }

  /**
   * Converts packed data, so that the segment's first {@code fileBytes} are what the file is to
   * hold.
   */
  public static void encode(MemorySegment data, Type stored, long fileBytes) {
    new External32Converter(data, true, 0, fileBytes).convert(stored.layout(), fileBytes);
  }

  /**
   * Converts the whole values among {@code fileBytes} bytes of a file, which lie at {@code offset},
   * to packed data at the start of the segment. Returns its size. The offset must be at least the
   * number of bytes by which the data grows.
   */
  public static long decode(MemorySegment data, Type stored, long offset, long fileBytes) {
    External32Converter conversion = new External32Converter(data, false, offset, fileBytes);
    conversion.convert(stored.layout(), fileBytes);
    return conversion.inMemory;
  }

  /** Converts the next {@code bytes} of the file, which are consecutive elements of this layout. */
  private void convert(Layout layout, long bytes) {
    if (layout.basicType() instanceof Type basic
        && basic.layout() instanceof BasicLayout basicLayout) {
      convertValues(basicLayout, bytes);
      return;
    }
    switch (layout) {
      case VectorLayout vector -> convert(vector.part(), bytes);
      case ResizedLayout resized -> convert(resized.part(), bytes);
      case IndexedLayout indexed -> {
        for (long done = 0; done < bytes && inFile < end; done += indexed.bytes()) {
          for (int i = 0; i < indexed.blockCount() && inFile < end; i++) {
            convert(indexed.part(i), indexed.bytesOf(i));
          }
        }
      }
      case BasicLayout basicLayout -> convertValues(basicLayout, bytes);
    }
  }

  private void convertValues(BasicLayout basicLayout, long bytes) {
    long count = Math.min(bytes, end - inFile) / basicLayout.bytes();
    if (count * basicLayout.bytes() < bytes) {
      end = inFile + count * basicLayout.bytes(); // the file ends here, perhaps within a value
    }
    if (!(basicLayout.basicType() instanceof External32Type value)) {
      reorder(basicLayout.primitiveBytes(), count * basicLayout.bytes());
      return;
    }
    for (long i = 0; i < count; i++) {
      if (encodes) {
        value.encode(data, inMemory, inFile);
      } else {
        value.decode(data, inFile, inMemory);
      }
      inMemory += value.memoryBytes();
      inFile += basicLayout.bytes();
    }
  }

  private void reorder(int size, long bytes) {
    long from = encodes ? inMemory : inFile;
    long to = encodes ? inFile : inMemory;
    if (size > 1 && ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
      ByteSwap.reverse(data, from, data, to, size, bytes / size);
    } else if (from != to) {
      MemorySegment.copy(data, from, data, to, bytes);
    }
    inMemory += bytes;
    inFile += bytes;
  }
}
