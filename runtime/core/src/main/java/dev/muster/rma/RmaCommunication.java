package dev.muster.rma;

import dev.muster.check.Arguments;
import dev.muster.datatype.CompoundType;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.MessageCopy;
import dev.muster.datatype.packing.PackedData;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.rma.RmaCommand.Kind;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls that move data. Each checks its arguments and starts the access. The operation that it
 * returns completes when the origin's buffers are free again, and need not be waited for.
 */
public final class RmaCommunication {
  private static final String ORIGIN = "origin buffer";
  private static final String RESULT = "result buffer";

  private final Engine engine;
  private final int ranks;
  private final WindowSizes sizes;
  private final Epochs epochs;
  private final CommandSenders senders;

  RmaCommunication(
      Engine engine, int ranks, WindowSizes sizes, Epochs epochs, CommandSenders senders) {
    this.engine = engine;
    this.ranks = ranks;
    this.sizes = sizes;
    this.epochs = epochs;
    this.senders = senders;
  }

  public Operation put(LocalBuffer origin, TargetBuffer target) {
    Memory data = data(ORIGIN, origin);
    check(target);
    match(ORIGIN, origin.type(), origin.bytes(), "target", target.type(), target.bytes());
    return issue(
        Kind.PUT,
        PredefinedOp.REPLACE,
        target,
        origin.bytes(),
        (sender, command) -> {
          sender.expectNoReply();
          sender.send(command, data, command.bytes());
        });
  }

  public Operation get(LocalBuffer origin, TargetBuffer target) {
    Memory result = origin.write(ORIGIN);
    check(target);
    match("target", target.type(), target.bytes(), ORIGIN, origin.type(), origin.bytes());
    return issue(
        Kind.GET,
        PredefinedOp.NO_OP,
        target,
        target.bytes(),
        (sender, command) -> {
          sender.expectReply(result, command.bytes(), command.bytes());
          sender.send(command);
        });
  }

  public Operation accumulate(LocalBuffer origin, TargetBuffer target, ReduceOp op) {
    PredefinedOp operator = predefined(op);
    if (operator == PredefinedOp.NO_OP) {
      throw new CallException(ErrorClass.OP, "op NO_OP is only for calls that fetch");
    }
    check(target);
    Memory data = operand(origin, target, operator);
    return issue(
        Kind.ACCUMULATE,
        operator,
        target,
        origin.bytes(),
        (sender, command) -> {
          sender.expectNoReply();
          sender.send(command, data, RmaCommand.PIECE);
        });
  }

  /** With {@code NO_OP} the origin is not looked at. */
  public Operation getAccumulate(
      Supplier<LocalBuffer> origin, LocalBuffer result, TargetBuffer target, ReduceOp op) {
    PredefinedOp operator = predefined(op);
    Memory old = result.write(RESULT);
    check(target);
    operator.checkAccumulate(target.type());
    match("target", target.type(), target.bytes(), RESULT, result.type(), result.bytes());
    Memory data =
        operator == PredefinedOp.NO_OP ? null : wholeOperand(origin.get(), target, operator);
    return issue(
        Kind.GET_ACCUMULATE,
        operator,
        target,
        target.bytes(),
        (sender, command) -> {
          sender.expectReply(old, command.bytes(), RmaCommand.PIECE);
          if (data == null) {
            sender.send(command);
          } else {
            sender.send(command, data, RmaCommand.PIECE);
          }
        });
  }

  /** The target must be one element. */
  public Operation fetchAndOp(
      @Nullable Memory origin, @Nullable Memory result, TargetBuffer target, ReduceOp op) {
    Type type = target.type();
    if (type instanceof DerivedType) {
      throw new CallException(ErrorClass.TYPE, "datatype " + type + " is not predefined");
    }
    return getAccumulate(
        () -> new LocalBuffer(origin, 1, type), new LocalBuffer(result, 1, type), target, op);
  }

  /** The target must be one element. It is compared bit by bit. */
  public Operation compareAndSwap(
      @Nullable Memory origin,
      @Nullable Memory compare,
      @Nullable Memory result,
      TargetBuffer target) {
    Type type = target.type();
    if (type instanceof DerivedType || type instanceof CompoundType) {
      throw new CallException(ErrorClass.TYPE, "datatype " + type + " is not a primitive type");
    }
    int size = (int) type.bytes();
    Memory both = Memory.wrap(new byte[2 * size]);
    Memory.copy(data(ORIGIN, new LocalBuffer(origin, 1, type)), 0, both, 0, size);
    Memory.copy(data("compare buffer", new LocalBuffer(compare, 1, type)), 0, both, size, size);
    Memory old = PackedData.forWriting(RESULT, result, 1, type);
    check(target);
    return issue(
        Kind.COMPARE_AND_SWAP,
        PredefinedOp.REPLACE,
        target,
        both.size(),
        (sender, command) -> {
          sender.expectReply(old, size, size);
          sender.send(command, both, both.size());
        });
  }

  /**
   * Short data travels inside its command, where a closed arena would go unnoticed. So it is copied
   * first.
   */
  private static Memory data(String name, LocalBuffer local) {
    Memory data = local.read(name);
    return data.staysOpenInThisCall() || local.bytes() > RmaCommand.MAX_INLINE
        ? data
        : new MessageCopy(data, local.bytes()).memory();
  }

  private Operation issue(
      Kind kind,
      PredefinedOp operator,
      TargetBuffer target,
      long bytes,
      BiConsumer<CommandSender, RmaCommand> sending) {
    if (target.rank() == SpecialRanks.PROC_NULL) {
      return Operation.DONE;
    }
    long displacement = bytes == 0 ? 0 : sizes.locate(target);
    record Issued(Operation access, @Nullable WaitCondition backlog) {}
    Issued issued =
        engine.get(
            _ -> {
              boolean needsLock = epochs.access(target.rank());
              CommandSender sender = senders.to(target.rank());
              if (needsLock) {
                sender.sendUnconfirmed(Kind.LOCK_SHARED);
              }
              long first = sender.nextTransfer();
              if (bytes > 0) {
                sending.accept(
                    sender, sender.newCommand(kind, operator, target, displacement, bytes));
              }
              return new Issued(sender.operationFrom(first), sender.backlog());
            });
    if (issued.backlog() != null) {
      engine.await(issued.backlog());
    }
    return issued.access();
  }

  private void check(TargetBuffer target) {
    TypeConstructors.checkUsable(target.type());
    if (target.count() < 0
        || target.count() > Long.MAX_VALUE / Math.max(1, target.type().bytes())) {
      throw new CallException(
          ErrorClass.COUNT, "targetCount " + target.count() + " is negative, or too large");
    }
    if (target.rank() != SpecialRanks.PROC_NULL) {
      Arguments.rank(ErrorClass.RANK, "targetRank", target.rank(), ranks);
      if (target.displacement() < 0) {
        throw new CallException(
            ErrorClass.DISP, "targetDisp " + target.displacement() + " is negative");
      }
    }
  }

  /** Checks that data would fit where it goes, as a message must fit its receive. */
  private static void match(String from, Type sent, long bytes, String to, Type taken, long room) {
    if (!sent.equals(taken) && !sent.isUntyped() && !taken.isUntyped()) {
      long common = Math.min(bytes, room);
      if (common > 0 && sent.signature(common) != taken.signature(common)) {
        throw new CallException(
            ErrorClass.TYPE,
            "the %s's datatype %s does not match the %s's, %s".formatted(from, sent, to, taken));
      }
    }
    if (bytes > room) {
      throw new CallException(
          ErrorClass.TRUNCATE,
          "the %s's count comes to %d bytes, but the %s's to only %d"
              .formatted(from, bytes, to, room));
    }
  }

  private static Memory operand(LocalBuffer origin, TargetBuffer target, PredefinedOp operator) {
    Memory data = data(ORIGIN, origin);
    operator.checkAccumulate(target.type());
    if (origin.bytes() > 0
        && target.bytes() > 0
        && !Objects.equals(origin.type().basicType(), target.type().basicType())) {
      throw new CallException(
          ErrorClass.TYPE,
          "datatypes %s and %s are not made of the same predefined type"
              .formatted(origin.type(), target.type()));
    }
    match(ORIGIN, origin.type(), origin.bytes(), "target", target.type(), target.bytes());
    return data;
  }

  private static Memory wholeOperand(
      LocalBuffer origin, TargetBuffer target, PredefinedOp operator) {
    Memory data = operand(origin, target, operator);
    if (origin.bytes() < target.bytes()) {
      throw new CallException(
          ErrorClass.COUNT,
          "the origin buffer's count comes to %d bytes, but the target's to %d"
              .formatted(origin.bytes(), target.bytes()));
    }
    return data;
  }

  private static PredefinedOp predefined(ReduceOp op) {
    if (op instanceof PredefinedOp operator) {
      return operator;
    }
    throw new CallException(ErrorClass.OP, "the op is a user's; a window takes predefined ones");
  }
}
