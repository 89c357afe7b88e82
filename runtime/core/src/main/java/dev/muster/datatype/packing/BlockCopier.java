package dev.muster.datatype.packing;

import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.layout.BlockList;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Packs or unpacks the blocks that a layout reports, for one copy. Like any copy, it does nothing
 * once an arena is closed.
 */
public final class BlockCopier implements BlockConsumer {
  /** Fewer blocks than this do not repay a loop that is specialised for their size. */
  private static final int MIN_SIZED_BLOCKS = 4;

  /** A loop counts its blocks in an int, because the JIT compiler optimises such loops best. */
  private static final int MAX_LOOP_BLOCKS = 1 << 16;

  private final boolean packs;
  private final Memory unpacked;
  private final Memory packed;
  private final boolean isNative;
  private final boolean wasInterrupted;
  private long position;
  private @Nullable StrideLoop loop;
  private long loopBytes;

  /** The blocks are packed into {@code packed} from {@code position} on, or unpacked from there. */
  public BlockCopier(boolean packs, Memory unpacked, Memory packed, long position) {
    this.packs = packs;
    this.unpacked = unpacked;
    this.packed = packed;
    this.position = position;
    this.isNative =
        Libmuster.IS_LOADED
            && unpacked.isFlat()
            && packed.isFlat()
            && !(packs ? packed : unpacked).isReadOnly();
    this.wasInterrupted = !isNative && Thread.currentThread().isInterrupted();
  }

  @Override
  public void accept(long offset, long bytes, long stride, long count) {
    if (!isNative) {
      moveInJava(offset, bytes, stride, count);
      return;
    }
    if (count > 1) {
      NativeBlocks.moveStrided(packs, unpacked, offset, stride, packed, position, bytes, count);
    } else if (packs) {
      Memory.copy(unpacked, offset, packed, position, bytes);
    } else {
      Memory.copy(packed, position, unpacked, offset, bytes);
    }
    position += bytes * count;
  }

  @Override
  public boolean acceptAll(BlockList element, long origin, long stride, long from, long length) {
    if (isNative) {
      NativeBlocks.moveListed(
          packs, unpacked, element, origin, stride, from, packed, position, length);
      position += length;
    }
    return isNative;
  }

  private void moveInJava(long offset, long bytes, long stride, long count) {
    if (unpacked.isSegment() && packed.isSegment()) {
      try {
        for (long done = 0; done < count; done += MAX_LOOP_BLOCKS) {
          loop(
              offset + done * stride, bytes, stride, (int) Math.min(MAX_LOOP_BLOCKS, count - done));
        }
      } catch (IllegalStateException e) {
        Memory.dropIfClosed(e, unpacked, packed, wasInterrupted);
      }
      return;
    }
    for (long i = 0; i < count; i++) {
      if (packs) {
        Memory.copy(unpacked, offset + i * stride, packed, position, bytes);
      } else {
        Memory.copy(packed, position, unpacked, offset + i * stride, bytes);
      }
      position += bytes;
    }
  }

  private void loop(long offset, long bytes, long stride, int count) {
    MemorySegment blocks = unpacked.segment();
    MemorySegment row = packed.segment();
    long sized = count >= MIN_SIZED_BLOCKS ? bytes : 0;
    if (loop == null || (loopBytes != bytes && loopBytes != sized)) {
      loop = StrideLoop.of(packs, blocks, row, sized);
      loopBytes = sized;
    }
    loop.move(blocks, offset, stride, row, position, bytes, count);
    position += bytes * count;
  }
}
