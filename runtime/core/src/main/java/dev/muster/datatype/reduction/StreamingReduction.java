package dev.muster.datatype.reduction;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.memory.WriteInterceptor;

/**
 * Reduces an incoming message with a local vector while the message arrives. It takes the bytes
 * straight from the fabric's buffer for as long as they come in whole elements, so that they need
 * not be stored first.
 */
public final class StreamingReduction implements WriteInterceptor {
  private final Reducer reducer;
  private final Cursor left = new Cursor();
  private final Cursor right = new Cursor();
  private final Cursor result = new Cursor();
  private ReduceOp op = PredefinedOp.SUM;
  private Type type = Primitive.BYTE;
  private int kernel = NativeKernels.find(op, type);
  private Memory ours = Memory.NONE;
  private Memory target = Memory.NONE;
  private long oursOffset;
  private long targetOffset;
  private boolean oursFirst;

  /** How many bytes from the start of the message it has combined. */
  private long done;

  public StreamingReduction(Reducer reducer) {
    this.reducer = reducer;
  }

  /** Sets the operation for the messages that follow. */
  @SuppressWarnings("ReferenceEquality")
  public void use(ReduceOp op, Type type) {
    if (op != this.op || type != this.type) {
      this.op = op;
      this.type = type;
      kernel = NativeKernels.find(op, type);
    }
  }

  /** Prepares for a message. The target may be the same memory as the local vector. */
  public void begin(
      Memory ours, long oursOffset, Memory target, long targetOffset, boolean oursFirst) {
    this.ours = ours;
    this.oursOffset = oursOffset;
    this.target = target;
    this.targetOffset = targetOffset;
    this.oursFirst = oursFirst;
    done = 0;
  }

  /**
   * Declines a user's operation, which must not run inside a fabric, and any incomplete element.
   */
  @Override
  public boolean take(long position, Memory from, long offset, long bytes) {
    if (position != done || !(op instanceof PredefinedOp)) {
      return false;
    }
    if (combineNatively(from, offset, bytes)) {
      return true;
    }
    Type basicType = type.basicType();
    if (basicType == null || bytes % basicType.bytes() != 0) {
      return false;
    }
    combine(from, offset, bytes);
    return true;
  }

  /** Reduces the rest of the message, which the cursor has stored in {@code message}. */
  public void finish(Memory message, long offset, long length) {
    try {
      if (done < length && !combineNatively(message, offset + done, length - done)) {
        combine(message, offset + done, length - done);
      }
    } finally {
      ours = Memory.NONE;
      target = Memory.NONE;
    }
  }

  private boolean combineNatively(Memory theirs, long offset, long bytes) {
    boolean combined =
        NativeKernels.apply(
            kernel,
            oursFirst ? ours : theirs,
            oursFirst ? oursOffset + done : offset,
            oursFirst ? theirs : ours,
            oursFirst ? offset : oursOffset + done,
            target,
            targetOffset + done,
            bytes);
    done += combined ? bytes : 0;
    return combined;
  }

  private void combine(Memory theirs, long offset, long bytes) {
    (oursFirst ? left : right).reset(ours, oursOffset + done, bytes);
    (oursFirst ? right : left).reset(theirs, offset, bytes);
    result.reset(target, targetOffset + done, bytes);
    done += bytes;
    try {
      reducer.combine(op, type, left, right, result);
    } finally {
      left.reset(Memory.NONE, 0, 0); // or an idle instance would keep the user's buffers alive
      right.reset(Memory.NONE, 0, 0);
      result.reset(Memory.NONE, 0, 0);
    }
  }
}
