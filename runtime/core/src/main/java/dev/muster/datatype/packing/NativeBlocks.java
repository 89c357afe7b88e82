package dev.muster.datatype.packing;

import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.layout.BlockList;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * Packs and unpacks blocks with the loops of {@link Libmuster}. Both memories must be {@linkplain
 * Memory#isFlat flat}. The bounds are checked here, as those loops check nothing.
 */
@SuppressWarnings("ReachabilityFenceUsage") // After an exception, nothing more is copied.
final class NativeBlocks {
  private NativeBlocks() {}

  static void moveStrided(
      boolean packs,
      Memory unpacked,
      long offset,
      long stride,
      Memory packed,
      long position,
      long bytes,
      long count) {
    unpacked.locate(offset + (count - 1) * stride, bytes);
    strided(
        packs,
        unpacked.array(),
        unpacked.locate(offset, bytes),
        stride,
        packed.array(),
        packed.locate(position, bytes * count),
        bytes,
        count);
    Reference.reachabilityFence(unpacked);
    Reference.reachabilityFence(packed);
  }

  /** The arguments are those of {@link BlockConsumer#acceptAll}. */
  static void moveListed(
      boolean packs,
      Memory unpacked,
      BlockList element,
      long origin,
      long stride,
      long from,
      Memory packed,
      long position,
      long length) {
    long bytes = element.starts[element.offsets.length];
    long first = origin + from / bytes * stride + element.bounds.first();
    long last = origin + (from + length - 1) / bytes * stride + element.bounds.first();
    long span = element.bounds.end() - element.bounds.first();
    unpacked.locate(last, span);
    listed(
        packs,
        unpacked.array(),
        unpacked.locate(first, span) - element.bounds.first(),
        stride,
        element.offsets,
        element.starts,
        element.offsets.length,
        from % bytes,
        packed.array(),
        packed.locate(position, length),
        length);
    Reference.reachabilityFence(unpacked);
    Reference.reachabilityFence(packed);
  }

  private static native void strided(
      boolean packs,
      @Nullable Object unpackedArray,
      long unpacked,
      long stride,
      @Nullable Object packedArray,
      long packed,
      long bytes,
      long count);

  private static native void listed(
      boolean packs,
      @Nullable Object unpackedArray,
      long unpacked,
      long stride,
      long[] offsets,
      long[] starts,
      int blocks,
      long skipped,
      @Nullable Object packedArray,
      long packed,
      long length);
}
