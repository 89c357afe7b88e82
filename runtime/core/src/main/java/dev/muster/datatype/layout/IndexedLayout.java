package dev.muster.datatype.layout;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an indexed type or a struct: blocks of elements, each at an offset of its own.
 * Empty blocks are left out.
 */
public final class IndexedLayout extends Layout {
  final long[] offsets;
  final Layout[] parts;

  /** Where each block starts in the packed data, and then where the last one ends. */
  final long[] starts;

  /**
   * The signature of all that is packed before each block. It is null if there is only one
   * predefined type, from whose layout the signature follows.
   */
  private final TypeSignature @Nullable [] before;

  private final @Nullable BlockList blockList;

  /** The three arrays have an entry for each block, and are copied. */
  public static IndexedLayout of(long[] counts, long[] offsets, Layout[] parts) {
    Bounds bounds = Bounds.NONE;
    long[] keptOffsets = new long[counts.length];
    Layout[] keptParts = new Layout[counts.length];
    long[] starts = new long[counts.length + 1];
    int kept = 0;
    for (int i = 0; i < counts.length; i++) {
      Layout part = parts[i];
      bounds = bounds.union(part.bounds.repeated(offsets[i], counts[i], part.extent()));
      if (counts[i] > 0 && part.bytes > 0) {
        keptOffsets[kept] = offsets[i];
        keptParts[kept] = part;
        starts[kept + 1] = Math.addExact(starts[kept], Math.multiplyExact(counts[i], part.bytes));
        kept++;
      }
    }
    return new IndexedLayout(
        Arrays.copyOf(keptOffsets, kept),
        Arrays.copyOf(keptParts, kept),
        Arrays.copyOf(starts, kept + 1),
        bounds.padded());
  }

  /** A value and its index, for {@code MINLOC} and {@code MAXLOC}. */
  public static IndexedLayout pair(Layout value, long indexOffset, Layout index) {
    return of(new long[] {1, 1}, new long[] {0, indexOffset}, new Layout[] {value, index});
  }

  IndexedLayout(long[] offsets, Layout[] parts, long[] starts, Bounds bounds) {
    long bytes = starts[parts.length];
    HasLayout basicType = parts.length == 0 ? null : parts[0].basicType;
    boolean ascending = true;
    long end = Long.MIN_VALUE;
    for (int i = 0; i < parts.length; i++) {
      Layout part = parts[i];
      long count = (starts[i + 1] - starts[i]) / part.bytes;
      basicType = basicType != null && basicType.equals(part.basicType) ? basicType : null;
      ascending &= part.isAscending(count) && offsets[i] + part.bounds.first() >= end;
      end = offsets[i] + (count - 1) * part.extent() + part.bounds.end();
    }
    TypeSignature[] before = null;
    TypeSignature all = TypeSignature.EMPTY;
    if (basicType != null) {
      all = basicType.layout().signatureOfElements(bytes);
    } else {
      before = new TypeSignature[parts.length];
      for (int i = 0; i < parts.length; i++) {
        before[i] = all;
        all = all.then(parts[i].signatureOfElements(starts[i + 1] - starts[i]));
      }
    }
    boolean contiguous = ascending && bounds.end() - bounds.first() == bytes;
    super(bytes, bounds, contiguous, ascending, basicType, all);
    this.offsets = offsets;
    this.parts = parts;
    this.starts = starts;
    this.before = before;
    this.blockList = contiguous ? null : listBlocks();
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable BlockList listBlocks() {
    long[] firsts = offsets;
    for (int i = 0; i < parts.length; i++) {
      Layout part = parts[i];
      if (!part.isContiguous(bytesOf(i) / part.bytes, part.extent())) {
        return null;
      }
      if (part.bounds.first() != 0) {
        firsts = firsts == offsets ? offsets.clone() : firsts;
        firsts[i] += part.bounds.first();
      }
    }
    return new BlockList(firsts, starts, bounds);
  }

  @Override
  @Nullable BlockList blockList(boolean ofSeveral) {
    return blockList != null ? blockList : super.blockList(ofSeveral);
  }

  public int blockCount() {
    return parts.length;
  }

  /** The layout of a block's elements. */
  public Layout part(int block) {
    return parts[block];
  }

  /** The packed size of a block. */
  public long bytesOf(int block) {
    return starts[block + 1] - starts[block];
  }

  /** The block that holds a packed position. */
  private int blockAt(long position) {
    int found = position == 0 ? 0 : Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  int blocksOfParts(int limit) {
    int blocks = 0;
    for (int i = 0; i < parts.length && blocks < limit; i++) {
      blocks += parts[i].blocksUpTo(limit - blocks, bytesOf(i) / parts[i].bytes, parts[i].extent());
    }
    return Math.min(blocks, limit);
  }

  @Override
  void locateInParts(long origin, long from, long length, BlockConsumer blocks) {
    long end = from + length;
    long position = from;
    for (int i = blockAt(from); position < end; i++) {
      long next = Math.min(end, starts[i + 1]);
      parts[i].locate(origin + offsets[i], position - starts[i], next - position, blocks);
      position = next;
    }
  }

  @Override
  TypeSignature signatureOfPrefix(long length) {
    if (before == null) {
      return parts[0].signatureOfElements(length);
    }
    int block = blockAt(length);
    return before[block].then(parts[block].signatureOfElements(length - starts[block]));
  }
}
