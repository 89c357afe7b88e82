package dev.muster.datatype.layout;

import org.jspecify.annotations.Nullable;

/**
 * The type map of a datatype, as an immutable tree that is no larger than the arguments of the
 * constructors that built it. Finding where a packed byte lies costs a division or a binary search
 * at each level.
 */
public abstract sealed class Layout
    permits BasicLayout, VectorLayout, IndexedLayout, ResizedLayout {
  /** The packed size. */
  final long bytes;

  final Bounds bounds;

  /** Whether the data is one contiguous block of memory, in packed order. */
  final boolean contiguous;

  /** Whether each byte of data lies after the one that is packed before it. */
  final boolean ascending;

  final @Nullable HasLayout basicType;
  final TypeSignature signature;

  /** Threads that race make lists that are equal, and immutable. */
  private @Nullable BlockList flattened;

  Layout(
      long bytes,
      Bounds bounds,
      boolean contiguous,
      boolean ascending,
      @Nullable HasLayout basicType,
      TypeSignature signature) {
    // Throws now if either difference overflows, so that later code need not check.
    long _ = bounds.extent();
    long _ = Math.subtractExact(bounds.end(), bounds.first());
    this.bytes = bytes;
    this.bounds = bounds;
    this.contiguous = contiguous;
    this.ascending = ascending;
    this.basicType = basicType;
    this.signature = signature;
  }

  /** The packed size of one element. */
  public final long bytes() {
    return bytes;
  }

  public final Bounds bounds() {
    return bounds;
  }

  /** The one predefined type that it is made of, or null if there are several, or none. */
  public final @Nullable HasLayout basicType() {
    return basicType;
  }

  /** The number of basic elements in one element. */
  public final long basicElements() {
    return signature.basicElements();
  }

  /** The number of whole basic elements in the first {@code length} packed bytes of a buffer. */
  public final long basicElementsIn(long length) {
    return signatureOfElements(length).basicElements();
  }

  /** The hash of the type signature of the first {@code length} packed bytes of a buffer. */
  public final long signatureHash(long length) {
    return signatureOfElements(length).hash();
  }

  public final long extent() {
    return bounds.upper() - bounds.lower();
  }

  /** Whether {@code count} copies, {@code stride} apart, are one contiguous block of memory. */
  public final boolean isContiguous(long count, long stride) {
    return count == 0 || bytes == 0 || (contiguous && (count == 1 || stride == bytes));
  }

  /** Whether the data of {@code count} elements lies in packed order, and nowhere overlaps. */
  public final boolean isAscending(long count) {
    return isAscending(count, extent());
  }

  final boolean isAscending(long count, long stride) {
    return count == 0
        || bytes == 0
        || (ascending && (count == 1 || stride >= bounds.end() - bounds.first()));
  }

  /**
   * Reports the blocks of memory that hold {@code length} packed bytes from position {@code from},
   * for consecutive elements that begin at offset {@code origin}.
   */
  public final void locate(long origin, long from, long length, BlockConsumer blocks) {
    if (length > 0) {
      locateInCopies(origin, extent(), from, length, blocks);
    }
  }

  /** As {@link #locate}, for elements that are {@code stride} apart. */
  final void locateInCopies(
      long origin, long stride, long from, long length, BlockConsumer blocks) {
    if (contiguous && stride == bytes) {
      blocks.accept(origin + bounds.first() + from, length, 0, 1);
      return;
    }
    BlockList list = contiguous ? null : blockList(from + length > bytes);
    if (list != null && blocks.acceptAll(list, origin, stride, from, length)) {
      return;
    }
    if (from + length <= bytes) {
      locateInOne(origin, from, length, blocks);
      return;
    }
    long index = from == 0 ? 0 : from / bytes;
    long at = origin + index * stride;
    long skipped = from - index * bytes;
    long rest = length;
    if (skipped > 0) {
      long head = Math.min(rest, bytes - skipped);
      locateInOne(at, skipped, head, blocks);
      at += stride;
      rest -= head;
    }
    long whole = rest / bytes;
    if (!contiguous) {
      for (long i = 0; i < whole; i++) {
        locateInParts(at + i * stride, 0, bytes, blocks);
      }
    } else if (whole > 0) {
      blocks.accept(at + bounds.first(), bytes, stride, whole);
    }
    if (rest > whole * bytes) {
      locateInOne(at + whole * stride, 0, rest - whole * bytes, blocks);
    }
  }

  private void locateInOne(long origin, long from, long length, BlockConsumer blocks) {
    if (contiguous) {
      blocks.accept(origin + bounds.first() + from, length, 0, 1);
    } else {
      locateInParts(origin, from, length, blocks);
    }
  }

  /**
   * Its blocks as a list, or null. A tree of few blocks is flattened for a caller that wants
   * several elements, as walking it for each would cost more than the copies.
   */
  @Nullable BlockList blockList(boolean ofSeveral) {
    if (ofSeveral
        && flattened == null
        && blocksUpTo(BlockCollector.MAX_BLOCKS + 1) <= BlockCollector.MAX_BLOCKS) {
      BlockCollector found = new BlockCollector();
      locateInParts(0, 0, bytes, found);
      flattened = found.toList(bounds);
    }
    return ofSeveral ? flattened : null;
  }

  /** How many contiguous blocks an element has at most, or {@code limit} if that is less. */
  final int blocksUpTo(int limit) {
    return contiguous ? 1 : blocksOfParts(limit);
  }

  /** As {@link #blocksUpTo}, for {@code count} elements that are {@code stride} apart. */
  final int blocksUpTo(int limit, long count, long stride) {
    return isContiguous(count, stride)
        ? 1
        : (int) Math.min(limit, Math.min(count, limit) * blocksUpTo(limit));
  }

  /** As {@link #blocksUpTo}, if it is not contiguous. */
  abstract int blocksOfParts(int limit);

  /** As {@link #locate}, within one element. */
  abstract void locateInParts(long origin, long from, long length, BlockConsumer blocks);

  /**
   * The signature of the whole basic elements in the first {@code length} packed bytes of a buffer.
   */
  final TypeSignature signatureOfElements(long length) {
    if (bytes == 0) {
      return TypeSignature.EMPTY;
    }
    TypeSignature whole = signature.times(length / bytes);
    return length % bytes == 0 ? whole : whole.then(signatureOfPrefix(length % bytes));
  }

  /** As {@link #signatureOfElements}, for a part of one element that is not empty. */
  abstract TypeSignature signatureOfPrefix(long length);
}
