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
 * Executes one origin's commands at the target, and finishes each before it begins the next. So
 * accumulates keep their order, and commands that must wait stay in the engine, whose credit bounds
 * them.
 *
 * <p>A command that is refused still receives its data and sends its replies, so that both ends
 * stay in step.
 */
final class CommandExecutor extends Task {
  /** What to do once the awaited transfer is complete. */
  private enum Next {
    RECEIVE_COMMAND,
    EXECUTE,
    DECODE_TYPE,
    RECEIVE_PIECE,
    APPLY_PIECE,
    CLOSED
  }

  private final WindowServer server;
  private final WindowChannel channel;
  private final byte[] message = new byte[RmaCommand.HEADER + RmaCommand.MAX_INLINE];
  private final Memory messageMemory = Memory.wrap(message);
  private Next next = Next.RECEIVE_COMMAND;
  private @Nullable Transfer awaited;
  private Type lastDerived = Primitive.BYTE;

  /** The first refusal that the origin has not been told of. */
  private @Nullable CallException unreported;

  // The command that is being executed.
  private RmaCommand command = RmaCommand.of(RmaCommand.Kind.FLUSH, 0);
  private Type type = Primitive.BYTE;
  private Memory target = Memory.NONE;
  private @Nullable CallException refusal;
  private byte @Nullable [] staged;
  private long done;

  CommandExecutor(WindowServer server, WindowChannel channel) {
    this.server = server;
    this.channel = channel;
  }

  WindowChannel channel() {
    return channel;
  }

  int origin() {
    return channel.rank();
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

  /** Takes one step. Returns false if the executor must be woken before it can go on. */
  private boolean step() {
    switch (next) {
      case RECEIVE_COMMAND -> {
        target = Memory.NONE;
        staged = null;
        awaited = channel.receive(WindowChannel.COMMAND, messageMemory, 0, message.length);
        next = Next.EXECUTE;
      }
      case EXECUTE -> {
        command = RmaCommand.decode(message);
        if (!isAdmitted()) {
          return false;
        }
        next = Next.RECEIVE_COMMAND;
        execute();
      }
      case DECODE_TYPE -> {
        lastDerived = TypeCodec.decode(requireNonNull(staged));
        next = Next.RECEIVE_COMMAND;
      }
      case RECEIVE_PIECE -> receivePiece();
      case APPLY_PIECE -> applyPiece();
      case CLOSED -> {
        return false;
      }
    }
    return true;
  }

  private boolean isAdmitted() {
    return switch (command.kind()) {
      case LOCK_SHARED -> server.lock(this, false);
      case LOCK_EXCLUSIVE -> server.lock(this, true);
      case START -> server.start(this);
      default -> true;
    };
  }

  private void execute() {
    switch (command.kind()) {
      case DEFINE -> {
        staged = new byte[(int) command.bytes()];
        awaited = channel.receive(WindowChannel.DATA, Memory.wrap(staged), 0, staged.length);
        next = Next.DECODE_TYPE;
      }
      case PUT -> put();
      case GET -> {
        locate(true);
        reply(target, command.bytes());
      }
      case ACCUMULATE, GET_ACCUMULATE -> {
        locate(command.kind() == RmaCommand.Kind.GET_ACCUMULATE);
        done = 0;
        next = Next.RECEIVE_PIECE;
      }
      case COMPARE_AND_SWAP -> compareAndSwap();
      case LOCK_SHARED, LOCK_EXCLUSIVE, START -> {}
      case FLUSH -> confirm();
      case FINALIZED -> server.holderFinalized(this);
      case UNLOCK -> {
        server.unlock();
        confirm();
      }
      case COMPLETE -> {
        server.complete(this);
        confirm();
      }
    }
  }

  private void locate(boolean replies) {
    type =
        command.type() == RmaCommand.LAST_DERIVED
            ? lastDerived
            : TypeCodec.decode(new byte[] {command.type()});
    refusal = null;
    try {
      target = server.windowMemory.locate(command, type);
    } catch (CallException e) {
      refuse(e, replies);
    }
  }

  /**
   * Skips the rest of the command. The origin learns of it from the reply, or else from the next
   * flush.
   */
  private void refuse(CallException cause, boolean replies) {
    refusal = refusal == null ? cause : refusal;
    if (!replies && unreported == null) {
      unreported = cause;
    }
  }

  /** Checks whether a completed transfer failed to deliver a command's data. */
  private void checkData(Transfer transfer) {
    CallException failure = transfer.failure();
    if (failure != null && next == Next.APPLY_PIECE) {
      refuse(failure, command.kind() == RmaCommand.Kind.GET_ACCUMULATE);
    } else if (command.kind() == RmaCommand.Kind.PUT) {
      checkTargetAlive(false);
    }
  }

  /**
   * Must follow each copy, because a copy does nothing once the arena of the window's memory is
   * closed.
   */
  private void checkTargetAlive(boolean replies) {
    if (refusal == null && !target.isAlive()) {
      refuse(server.windowMemory.arenaClosedError(), replies);
    }
  }

  private void put() {
    locate(false);
    long bytes = refusal == null ? command.bytes() : 0;
    if (command.isInline()) {
      Memory.copy(
          messageMemory, RmaCommand.HEADER, refusal == null ? target : messageMemory, 0, bytes);
      checkTargetAlive(false);
    } else {
      awaited = channel.receive(WindowChannel.DATA, target, 0, bytes);
    }
  }

  private int pieceBytes() {
    return (int) Math.min(RmaCommand.PIECE, command.bytes() - done);
  }

  private void receivePiece() {
    if (!command.isInline() && command.operator() != PredefinedOp.NO_OP) {
      staged = staged == null ? new byte[pieceBytes()] : staged;
      awaited = channel.receive(WindowChannel.DATA, Memory.wrap(staged), 0, pieceBytes());
    }
    next = Next.APPLY_PIECE;
  }

  private void applyPiece() {
    int bytes = pieceBytes();
    byte[] old = command.kind() == RmaCommand.Kind.GET_ACCUMULATE ? snapshot(done, bytes) : null;
    if (refusal == null && command.operator() != PredefinedOp.NO_OP) {
      Cursor operand =
          staged == null
              ? over(messageMemory, RmaCommand.HEADER, bytes)
              : over(Memory.wrap(staged), 0, bytes);
      server.reducer.combine(
          command.operator(), type, over(target, done, bytes), operand, over(target, done, bytes));
      checkTargetAlive(old != null);
    }
    // The reply comes last, since it tells the origin that a load of shared memory sees the update.
    if (old != null) {
      reply(Memory.wrap(old), bytes);
    }
    done += bytes;
    next = done < command.bytes() ? Next.RECEIVE_PIECE : Next.RECEIVE_COMMAND;
  }

  /** The command's data is the new value, and then the one to compare with. */
  private void compareAndSwap() {
    locate(true);
    int size = (int) type.bytes();
    byte[] old = snapshot(0, size);
    int compared = RmaCommand.HEADER + size;
    if (refusal == null && Arrays.equals(old, 0, size, message, compared, compared + size)) {
      Memory.copy(messageMemory, RmaCommand.HEADER, target, 0, size);
    }
    reply(Memory.wrap(old), size);
  }

  private byte[] snapshot(long offset, int bytes) {
    byte[] copy = new byte[bytes];
    if (refusal == null) {
      Memory.copy(target, offset, Memory.wrap(copy), 0, bytes);
      checkTargetAlive(true);
    }
    return copy;
  }

  private void confirm() {
    refusal = unreported;
    unreported = null;
    reply(Memory.NONE, 0);
  }

  private void reply(Memory data, long bytes) {
    awaited =
        refusal == null
            ? channel.send(WindowChannel.REPLY, data, 0, bytes)
            : channel.refuse(refusal);
  }

  private static Cursor over(Memory memory, long offset, long bytes) {
    Cursor cursor = new Cursor();
    cursor.reset(memory, offset, bytes);
    return cursor;
  }

  void close() {
    if (awaited != null && next == Next.EXECUTE) {
      awaited.cancel();
    }
    next = Next.CLOSED;
  }

  @Override
  public boolean isMet() {
    return next == Next.CLOSED;
  }

  @Override
  public void describe(WaitDescription description) {
    // No caller waits for it.
  }
}
