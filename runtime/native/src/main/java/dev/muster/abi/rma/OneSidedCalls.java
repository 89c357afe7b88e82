package dev.muster.abi.rma;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.collective.Op;
import dev.muster.abi.datatype.Datatype;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.TargetBuffer;

/** The calls that move data to and from a window. */
public final class OneSidedCalls {
  private OneSidedCalls() {}

  public static Operation put(
      long origin,
      long count,
      Datatype type,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Win win) {
    return win.core()
        .communication()
        .put(
            local(origin, count, type), new TargetBuffer(rank, disp, targetCount, targetType.core));
  }

  public static Operation get(
      long origin,
      long count,
      Datatype type,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Win win) {
    return win.core()
        .communication()
        .get(
            local(origin, count, type), new TargetBuffer(rank, disp, targetCount, targetType.core));
  }

  public static Operation accumulate(
      long origin,
      long count,
      Datatype type,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Op op,
      Win win) {
    return win.core()
        .communication()
        .accumulate(
            local(origin, count, type),
            new TargetBuffer(rank, disp, targetCount, targetType.core),
            op.on(type));
  }

  public static Operation getAccumulate(
      long origin,
      long count,
      int type,
      long result,
      long resultCount,
      Datatype resultType,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Op op,
      Win win) {
    return win.core()
        .communication()
        .getAccumulate(
            () -> local(origin, count, Datatype.HANDLES.get(type)),
            local(result, resultCount, resultType),
            new TargetBuffer(rank, disp, targetCount, targetType.core),
            op.on(targetType));
  }

  public static void fetchAndOp(
      long origin, long result, Datatype type, int rank, long disp, Op op, Win win) {
    win.core()
        .communication()
        .fetchAndOp(
            Buffers.at(origin),
            Buffers.at(result),
            new TargetBuffer(rank, disp, 1, type.core),
            op.on(type));
  }

  /** The standard allows no floating-point type here, though the core would compare its bits. */
  public static void compareAndSwap(
      long origin, long compare, long result, Datatype type, int rank, long disp, Win win) {
    if (!PredefinedOp.BAND.appliesTo(type.core)) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + type.core + " is not an integer, logical or byte type");
    }
    win.core()
        .communication()
        .compareAndSwap(
            Buffers.at(origin),
            Buffers.at(compare),
            Buffers.at(result),
            new TargetBuffer(rank, disp, 1, type.core));
  }

  private static LocalBuffer local(long buffer, long count, Datatype type) {
    return new LocalBuffer(Buffers.at(buffer), count, type.core);
  }
}
