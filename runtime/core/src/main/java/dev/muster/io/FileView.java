package dev.muster.io;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/**
 * The part of a file that a rank sees: copies of a filetype, end to end from a displacement. A
 * <em>position</em> counts the bytes that are seen, and an <em>offset</em> those of the file. The
 * etype and the filetype have the sizes that they have in the file.
 */
record FileView(long displacement, long etypeBytes, Type filetype, Datarep datarep) {
  /** Leaves room to round any offset up. */
  static final long MAX_OFFSET = 1L << 62;

  static final FileView BYTES = new FileView(0, 1, Primitive.BYTE, BuiltInDatarep.NATIVE);

  /** Whether later positions always have greater offsets, so that {@link #positionAt} is exact. */
  boolean ascends() {
    return filetype.layout().isAscending(2);
  }

  /**
   * The position of an etype, if {@code bytes} from there on lie within the largest possible file.
   */
  long position(long etypes, long bytes) {
    if (etypes < 0) {
      throw new CallException(ErrorClass.ARG, "offset " + etypes + " is negative");
    }
    if (filetype.bytes() == 0 && bytes > 0) {
      throw new CallException(ErrorClass.TYPE, "the view's filetype holds no data");
    }
    if (etypes > (MAX_OFFSET - bytes) / etypeBytes
        || etypes * etypeBytes + bytes > lastPosition()) {
      throw new CallException(
          ErrorClass.ARG, "offset " + etypes + " leads past byte 2^62 of the file");
    }
    return etypes * etypeBytes;
  }

  private long lastPosition() {
    if (filetype.bytes() == 0) {
      return MAX_OFFSET;
    }
    long room = MAX_OFFSET - displacement - filetype.trueLowerBound() - filetype.trueExtent();
    long tiles = Math.max(0, room) / filetype.extent();
    return Math.min(tiles, MAX_OFFSET / filetype.bytes()) * filetype.bytes();
  }

  long offsetOf(long position) {
    long[] found = {displacement};
    if (filetype.bytes() > 0) {
      locate(0, position, 1, (offset, _, _, _) -> found[0] = offset);
    }
    return found[0];
  }

  /**
   * Returns the first position in {@code [from, to)} that lies at or after an offset, or {@code to}
   * if there is none.
   */
  long positionAt(long offset, long from, long to) {
    if (from == to || offsetOf(from) >= offset) {
      return from;
    }
    if (offsetOf(to - 1) < offset) {
      return to;
    }
    long least = from + 1;
    long most = to - 1;
    while (least < most) {
      long middle = (least + most) >>> 1;
      if (offsetOf(middle) < offset) {
        least = middle + 1;
      } else {
        most = middle;
      }
    }
    return least;
  }

  /** The first etype that begins at or after the end of a file of {@code size} bytes. */
  long end(long size) {
    return filetype.bytes() == 0
        ? 0
        : Math.ceilDiv(positionAt(size, 0, lastPosition()), etypeBytes);
  }

  /** Tells where {@code bytes} from {@code position} lie, as distances from offset {@code base}. */
  void locate(long base, long position, long bytes, BlockConsumer runs) {
    filetype.layout().locate(displacement - base, position, bytes, runs);
  }

  /** Counts the blocks in which {@code bytes} from {@code position} lie. */
  long blocks(long position, long bytes) {
    long[] blocks = {0};
    locate(0, position, bytes, (_, _, _, count) -> blocks[0] += count);
    return blocks[0];
  }
}
