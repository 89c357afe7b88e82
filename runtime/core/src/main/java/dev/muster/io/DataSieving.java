package dev.muster.io;

import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.packing.BlockCopier;
import dev.muster.io.storage.FileStorage;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * One rank's own read or write, a chunk of the file at a time. Where a chunk has many small blocks,
 * all of it is read with one system call, and the blocks are picked out in memory. A write can do
 * so only if nobody else might write the gaps meanwhile, since it puts them back as it found them.
 */
final class DataSieving {
  private static final int CHUNK_BYTES = 1 << 20;

  /** A system call costs about as much as copying this. */
  private static final int CALL_BYTES = 4096;

  private final FileStorage disk;
  private final CheckedAccess passage;
  private final FileView view;
  private final boolean mayRewriteGaps;
  private final Arena arena;
  private MemorySegment stage = MemorySegment.NULL;

  private DataSieving(
      FileStorage disk, CheckedAccess passage, boolean mayRewriteGaps, Arena arena) {
    this.disk = disk;
    this.passage = passage;
    this.view = passage.view();
    this.mayRewriteGaps = mayRewriteGaps && disk.isReadable();
    this.arena = arena;
  }

  /** Returns the bytes that it moved: all, unless a read meets the end of the file. */
  static long move(FileStorage disk, CheckedAccess passage, boolean mayRewriteGaps) {
    try (Arena arena = Arena.ofConfined()) {
      return new DataSieving(disk, passage, mayRewriteGaps, arena).move();
    }
  }

  private long move() {
    long from = passage.position();
    while (from < passage.end()) {
      long first = view.offsetOf(from);
      long most = Math.min(passage.end(), from + CHUNK_BYTES);
      long to = view.ascends() ? view.positionAt(first + CHUNK_BYTES, from, most) : most;
      long span = view.offsetOf(to - 1) + 1 - first;
      boolean sieves =
          view.ascends()
              && span > to - from
              && (!passage.writes() || mayRewriteGaps)
              && view.blocks(from, to - from) > 1 + span / CALL_BYTES;
      long reached = sieves ? sieve(from, to, first, span) : blockByBlock(from, to);
      if (reached < to) {
        return reached - passage.position();
      }
      from = to;
    }
    return passage.bytes();
  }

  private long sieve(long from, long to, long first, long span) {
    MemorySegment chunk = stage(span);
    BlockCopier mover =
        new BlockCopier(
            !passage.writes(), Memory.of(chunk), passage.data(), from - passage.position());
    if (passage.writes()) {
      disk.readPadded(first, chunk);
      view.locate(first, from, to - from, mover);
      disk.write(first, chunk.asSlice(0, passage.checkAlive(span)));
      return to;
    }
    long reached = view.positionAt(first + disk.read(first, chunk), from, to);
    view.locate(first, from, reached - from, mover);
    return reached;
  }

  private long blockByBlock(long from, long to) {
    long bytes = to - from;
    MemorySegment packed = stage(bytes);
    if (passage.writes()) {
      Memory.copy(passage.data(), from - passage.position(), Memory.of(packed), 0, bytes);
      passage.checkAlive(bytes);
    }
    Stretches stretches = new Stretches(packed);
    view.locate(0, from, bytes, stretches);
    stretches.flush();
    if (!passage.writes()) {
      Memory.copy(Memory.of(packed), 0, passage.data(), from - passage.position(), stretches.moved);
    }
    return from + stretches.moved;
  }

  private MemorySegment stage(long bytes) {
    if (stage.byteSize() < bytes) {
      stage = arena.allocate(Math.max(bytes, Math.min(CHUNK_BYTES, 2 * stage.byteSize())));
    }
    return stage.asSlice(0, bytes);
  }

  /** Makes one system call for each series of blocks that touch. */
  private final class Stretches implements BlockConsumer {
    private final MemorySegment packed;
    private long start;
    private long length;
    private long moved;
    private boolean ended;

    Stretches(MemorySegment packed) {
      this.packed = packed;
    }

    @Override
    public void accept(long offset, long bytes, long stride, long count) {
      for (long i = 0; i < count && !ended; i++) {
        if (offset + i * stride != start + length) {
          flush();
          start = offset + i * stride;
        }
        length += bytes;
      }
    }

    void flush() {
      if (length > 0 && !ended) {
        MemorySegment part = packed.asSlice(moved, length);
        if (passage.writes()) {
          disk.write(start, part);
        }
        long done = passage.writes() ? length : disk.read(start, part);
        moved += done;
        ended = done < length;
      }
      length = 0;
    }
  }
}
