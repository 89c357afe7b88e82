package dev.muster.rma;

import static java.util.Objects.requireNonNull;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeCodec;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one origin's orders at the target, each to its end before the next. So accumulates
 * keep their order, and orders that must wait stay with the engine, whose credit bounds them.
 *
 * <p>An order that is refused still takes its data and gives its replies, so both ends keep step.
 */
final class CommandExecutor extends Task {
  /** What to do once the awaited transfer is complete. */
  private enum Next {
    LISTEN,
    OBEY,
    DECODE,
    TAKE_PIECE,
    APPLY_PIECE,
    NOTHING
  }

  private final WindowServer exposure;
  private final WindowChannel line;
  private final byte[] message = new byte[RmaCommand.HEADER + RmaCommand.MAX_INLINE];
  private final Memory inbox = Memory.wrap(message);
  private Next next = Next.LISTEN;
  private @Nullable Transfer awaited;
  private Type lastDerived = Primitive.BYTE;

  /** The first refusal that the origin has not been told of. */
  private @Nullable CallException untold;

  // The order in hand.
  private RmaCommand order = RmaCommand.of(RmaCommand.Kind.FLUSH, 0);
  private Type type = Primitive.BYTE;
  private Memory place = Memory.NONE;
  private @Nullable CallException refusal;
  private byte @Nullable [] staged;
  private long done;

  CommandExecutor(WindowServer exposure, WindowChannel line) {
    this.exposure = exposure;
    this.line = line;
  }

  WindowChannel line() {
    return line;
  }

  int origin() {
    return line.rank();
  }

  @Override
  protected void advance(Protocol protocol) {
    do {
      if (awaited != null) {
        if (!isDone(awaited)) {
          return;
        }
        checkData(awaited);
        awaited.release();
        awaited = null;
      }
    } while (step());
  }

  /** Returns false if it must be woken to go on. */
  private boolean step() {
    switch (next) {
      case LISTEN -> {
        place = Memory.NONE;
        staged = null;
        awaited = line.receive(WindowChannel.ORDER, inbox, 0, message.length);
        next = Next.OBEY;
      }
      case OBEY -> {
        order = RmaCommand.decode(message);
        if (!isAdmitted()) {
          return false;
        }
        next = Next.LISTEN;
        obey();
      }
      case DECODE -> {
        lastDerived = TypeCodec.decode(requireNonNull(staged));
        next = Next.LISTEN;
      }
      case TAKE_PIECE -> takePiece();
      case APPLY_PIECE -> applyPiece();
      case NOTHING -> {
        return false;
      }
    }
    return true;
  }

  private boolean isAdmitted() {
    return switch (order.kind()) {
      case LOCK_SHARED -> exposure.lock(this, false);
      case LOCK_EXCLUSIVE -> exposure.lock(this, true);
      case START -> exposure.start(this);
      default -> true;
    };
  }

  private void obey() {
    switch (order.kind()) {
      case DEFINE -> {
        staged = new byte[(int) order.bytes()];
        awaited = line.receive(WindowChannel.DATA, Memory.wrap(staged), 0, staged.length);
        next = Next.DECODE;
      }
      case PUT -> put();
      case GET -> {
        locate(true);
        reply(place, order.bytes());
      }
      case ACCUMULATE, GET_ACCUMULATE -> {
        locate(order.kind() == RmaCommand.Kind.GET_ACCUMULATE);
        done = 0;
        next = Next.TAKE_PIECE;
      }
      case COMPARE_AND_SWAP -> compareAndSwap();
      case LOCK_SHARED, LOCK_EXCLUSIVE, START -> {}
      case FLUSH -> confirm();
      case FINALIZED -> exposure.holderFinalized(this);
      case UNLOCK -> {
        exposure.unlock();
        confirm();
      }
      case COMPLETE -> {
        exposure.complete(this);
        confirm();
      }
    }
  }

  private void locate(boolean replies) {
    type =
        order.type() == RmaCommand.LAST_DERIVED
            ? lastDerived
            : TypeCodec.decode(new byte[] {order.type()});
    refusal = null;
    try {
      place = exposure.regions.locate(order, type);
    } catch (CallException e) {
      refuse(e, replies);
    }
  }

  /** Leaves the rest of the order undone. Its reply tells the origin, or else the next flush. */
  private void refuse(CallException cause, boolean replies) {
    refusal = refusal == null ? cause : refusal;
    if (!replies && untold == null) {
      untold = cause;
    }
  }

  /** Looks at a transfer that is complete, in case it has brought an order's data. */
  private void checkData(Transfer transfer) {
    CallException failure = transfer.failure();
    if (failure != null && next == Next.APPLY_PIECE) {
      refuse(failure, order.kind() == RmaCommand.Kind.GET_ACCUMULATE);
    } else if (order.kind() == RmaCommand.Kind.PUT) {
      checkPlace(false);
    }
  }

  /** Follows a copy, which does nothing once the arena of the window's memory is closed. */
  private void checkPlace(boolean replies) {
    if (refusal == null && !place.isAlive()) {
      refuse(exposure.regions.closed(), replies);
    }
  }

  private void put() {
    locate(false);
    long bytes = refusal == null ? order.bytes() : 0;
    if (order.isInline()) {
      Memory.copy(inbox, RmaCommand.HEADER, refusal == null ? place : inbox, 0, bytes);
      checkPlace(false);
    } else {
      awaited = line.receive(WindowChannel.DATA, place, 0, bytes);
    }
  }

  private int pieceBytes() {
    return (int) Math.min(RmaCommand.PIECE, order.bytes() - done);
  }

  private void takePiece() {
    if (!order.isInline() && order.operator() != PredefinedOp.NO_OP) {
      staged = staged == null ? new byte[pieceBytes()] : staged;
      awaited = line.receive(WindowChannel.DATA, Memory.wrap(staged), 0, pieceBytes());
    }
    next = Next.APPLY_PIECE;
  }

  private void applyPiece() {
    int bytes = pieceBytes();
    if (order.kind() == RmaCommand.Kind.GET_ACCUMULATE) {
      reply(Memory.wrap(snapshot(done, bytes)), bytes);
    }
    if (refusal == null && order.operator() != PredefinedOp.NO_OP) {
      Cursor operand =
          staged == null
              ? over(inbox, RmaCommand.HEADER, bytes)
              : over(Memory.wrap(staged), 0, bytes);
      exposure.reducer.combine(
          order.operator(), type, over(place, done, bytes), operand, over(place, done, bytes));
      checkPlace(false);
    }
    done += bytes;
    next = done < order.bytes() ? Next.TAKE_PIECE : Next.LISTEN;
  }

  /** The order's data is the new value, and then the one to compare with. */
  private void compareAndSwap() {
    locate(true);
    int size = (int) type.bytes();
    byte[] old = snapshot(0, size);
    int compared = RmaCommand.HEADER + size;
    if (refusal == null && Arrays.equals(old, 0, size, message, compared, compared + size)) {
      Memory.copy(inbox, RmaCommand.HEADER, place, 0, size);
    }
    reply(Memory.wrap(old), size);
  }

  private byte[] snapshot(long offset, int bytes) {
    byte[] copy = new byte[bytes];
    if (refusal == null) {
      Memory.copy(place, offset, Memory.wrap(copy), 0, bytes);
      checkPlace(true);
    }
    return copy;
  }

  private void confirm() {
    refusal = untold;
    untold = null;
    reply(Memory.NONE, 0);
  }

  private void reply(Memory data, long bytes) {
    awaited =
        refusal == null ? line.send(WindowChannel.REPLY, data, 0, bytes) : line.refuse(refusal);
  }

  private static Cursor over(Memory memory, long offset, long bytes) {
    Cursor cursor = new Cursor();
    cursor.reset(memory, offset, bytes);
    return cursor;
  }

  void close() {
    if (awaited != null && next == Next.OBEY) {
      awaited.cancel();
    }
    next = Next.NOTHING;
  }

  @Override
  public boolean isMet() {
    return next == Next.NOTHING;
  }

  @Override
  public void describe(WaitDescription description) {
    // No caller waits for it.
  }
}
