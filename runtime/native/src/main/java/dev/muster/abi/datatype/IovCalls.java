package dev.muster.abi.datatype;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.datatype.layout.BlockConsumer;
import dev.muster.datatype.layout.Layout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** MPICH's extensions that list the contiguous blocks of a datatype's element. */
public final class IovCalls {
  private IovCalls() {}

  /** Counts the blocks that fit whole into a number of bytes, which may be -1 for no limit. */
  public static long typeIovLen(Datatype type, long maxBytes, IntegerPointer length) {
    var blocks =
        new WholeBlocks() {
          long counted;
          long countedBytes;

          @Override
          boolean take(long offset, long bytes, long stride, long count) {
            long fit = maxBytes < 0 ? count : Math.min(count, (maxBytes - countedBytes) / bytes);
            counted += fit;
            countedBytes += fit * bytes;
            return fit == count;
          }
        };
    blocks.walk(type.core.layout());
    length.set(blocks.counted);
    return blocks.countedBytes;
  }

  /** Stores the displacement and the length of some blocks, and returns their number. */
  public static long typeIov(Datatype type, long first, IntegerPointer iov, long maxLength) {
    if (first < 0 || maxLength < 0) {
      throw new CallException(ErrorClass.ARG, "iov_offset or max_iov_len is negative");
    }
    var blocks =
        new WholeBlocks() {
          long toSkip = first;
          int stored;

          @Override
          boolean take(long offset, long bytes, long stride, long count) {
            for (long i = toSkip; i < count && stored < maxLength; i++, stored++) {
              iov.set(2 * stored, offset + i * stride);
              iov.set(2 * stored + 1, bytes);
            }
            toSkip = Math.max(0, toSkip - count);
            return stored < maxLength;
          }
        };
    blocks.walk(type.core.layout());
    return blocks.stored;
  }

  /** Joins the blocks that touch. */
  private abstract static class WholeBlocks implements BlockConsumer {
    private long start;
    private long length;
    private boolean wanted = true;

    /** Takes blocks that do not touch their neighbours, and returns whether it wants more. */
    abstract boolean take(long offset, long bytes, long stride, long count);

    /** Each step is as long as all before it, so it does at most twice what is wanted. */
    final void walk(Layout layout) {
      for (long done = 0; wanted && done < layout.bytes(); ) {
        long step = Math.min(done + 1, layout.bytes() - done);
        layout.locate(0, done, step, this);
        done += step;
      }
      offer(start, length, 0, 1);
    }

    @Override
    public final void accept(long offset, long bytes, long stride, long count) {
      if (offset != start + length) {
        offer(start, length, 0, 1);
        start = offset;
        length = 0;
      }
      length += bytes;
      if (count > 1) {
        offer(start, length, 0, 1);
        offer(offset + stride, bytes, stride, count - 2);
        start = offset + (count - 1) * stride;
        length = bytes;
      }
    }

    private void offer(long offset, long bytes, long stride, long count) {
      wanted = wanted && (bytes == 0 || count == 0 || take(offset, bytes, stride, count));
    }
  }
}
