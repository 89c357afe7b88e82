package dev.muster.io;

import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.packing.BlockCopier;
import dev.muster.io.storage.FileStorage;
import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Carries out an independent read or write, one chunk of the file at a time. Where a chunk has many
 * small blocks, all of it is read with one system call, and the blocks are picked out in memory. A
 * write can do so only if nobody else might write the gaps meanwhile, since it puts them back as it
 * found them.
 */
final class DataSieving {
  /** A system call costs about as much as copying this. */
  private static final int CALL_BYTES = 4096;

  private final FileStorage storage;
  private final CheckedAccess checked;
  private final FileView view;
  private final int chunkBytes;
  private final FileHints.Choice sieving;
  private final Arena arena;
  private MemorySegment staging = MemorySegment.NULL;

  private DataSieving(
      FileStorage storage,
      CheckedAccess checked,
      FileHints hints,
      boolean mayRewriteGaps,
      Arena arena) {
    this.storage = storage;
    this.checked = checked;
    this.view = checked.view();
    this.chunkBytes = hints.chunkBytes(checked.writes());
    this.sieving =
        !checked.writes() || (mayRewriteGaps && storage.isReadable())
            ? hints.sieving(checked.writes())
            : FileHints.Choice.DISABLE;
    this.arena = arena;
  }

  /** Returns the bytes that it moved: all, unless a read meets the end of the file. */
  static long move(
      FileStorage storage, CheckedAccess checked, FileHints hints, boolean mayRewriteGaps) {
    try (Arena arena = Arena.ofConfined()) {
      return new DataSieving(storage, checked, hints, mayRewriteGaps, arena).move();
    }
  }

  private long move() {
    long from = checked.position();
    while (from < checked.end()) {
      long first = view.offsetOf(from);
      long most = Math.min(checked.end(), from + chunkBytes);
      long to = view.ascends() ? view.positionAt(first + chunkBytes, from, most) : most;
      long span = view.offsetOf(to - 1) + 1 - first;
      boolean sieves =
          view.ascends()
              && span > to - from
              && sieving != FileHints.Choice.DISABLE
              && (sieving == FileHints.Choice.ENABLE
                  || view.blocks(from, to - from) > 1 + span / CALL_BYTES);
      long reached = sieves ? sieve(from, to, first, span) : blockByBlock(from, to);
      if (reached < to) {
        return reached - checked.position();
      }
      from = to;
    }
    return checked.bytes();
  }

  private long sieve(long from, long to, long first, long span) {
    MemorySegment chunk = staging(span);
    BlockCopier copier =
        new BlockCopier(
            !checked.writes(), Memory.of(chunk), checked.data(), from - checked.position());
    if (checked.writes()) {
      storage.readPadded(first, chunk);
      view.locate(first, from, to - from, copier);
      storage.write(first, chunk.asSlice(0, checked.checkAlive(span)));
      return to;
    }
    long reached = view.positionAt(first + storage.read(first, chunk), from, to);
    view.locate(first, from, reached - from, copier);
    return reached;
  }

  private long blockByBlock(long from, long to) {
    long bytes = to - from;
    boolean inPlace = checked.data().isRaw();
    MemorySegment packed =
        inPlace
            ? checked.data().segment().asSlice(from - checked.position(), bytes)
            : staging(bytes);
    if (checked.writes() && !inPlace) {
      Memory.copy(checked.data(), from - checked.position(), Memory.of(packed), 0, bytes);
      checked.checkAlive(bytes);
    }
    CoalescingConsumer coalescer = new CoalescingConsumer(packed);
    view.locate(0, from, bytes, coalescer);
    coalescer.flush();
    if (!checked.writes() && !inPlace) {
      Memory.copy(Memory.of(packed), 0, checked.data(), from - checked.position(), coalescer.moved);
    }
    return from + coalescer.moved;
  }

  private MemorySegment staging(long bytes) {
    if (staging.byteSize() < bytes) {
      staging = arena.allocate(Math.max(bytes, Math.min(chunkBytes, 2 * staging.byteSize())));
    }
    return staging.asSlice(0, bytes);
  }

  /** Makes one system call for each series of blocks that touch. */
  private final class CoalescingConsumer implements BlockConsumer {
    private final MemorySegment packed;
    private long start;
    private long length;
    private long moved;
    private boolean ended;

    CoalescingConsumer(MemorySegment packed) {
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
        if (checked.writes()) {
          storage.write(start, part);
        }
        long done = checked.writes() ? length : storage.read(start, part);
        moved += done;
        ended = done < length;
      }
      length = 0;
    }
  }
}
