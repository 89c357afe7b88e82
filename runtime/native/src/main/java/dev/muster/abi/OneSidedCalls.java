package dev.muster.abi;

import dev.muster.datatype.AliasType;
import dev.muster.datatype.NativeType;
import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import dev.muster.rma.Local;
import dev.muster.rma.Target;

/** The calls that move data to and from a window. */
final class OneSidedCalls {
  private OneSidedCalls() {}

  static Operation put(
      long origin,
      long count,
      Datatype type,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Win win) {
    return win.core()
        .accesses()
        .put(local(origin, count, type), new Target(rank, disp, targetCount, targetType.core));
  }

  static Operation get(
      long origin,
      long count,
      Datatype type,
      int rank,
      long disp,
      long targetCount,
      Datatype targetType,
      Win win) {
    return win.core()
        .accesses()
        .get(local(origin, count, type), new Target(rank, disp, targetCount, targetType.core));
  }

  static Operation accumulate(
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
        .accesses()
        .accumulate(
            local(origin, count, type),
            new Target(rank, disp, targetCount, targetType.core),
            op.on(type));
  }

  static Operation getAccumulate(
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
        .accesses()
        .getAccumulate(
            () -> local(origin, count, Datatype.HANDLES.get(type)),
            local(result, resultCount, resultType),
            new Target(rank, disp, targetCount, targetType.core),
            op.on(targetType));
  }

  static void fetchAndOp(
      long origin, long result, Datatype type, int rank, long disp, Op op, Win win) {
    win.core()
        .accesses()
        .fetchAndOp(
            Buffers.at(origin),
            Buffers.at(result),
            new Target(rank, disp, 1, type.core),
            op.on(type));
  }

  /** Bits are compared, so an unsigned type is as good as its signed one. */
  static void compareAndSwap(
      long origin, long compare, long result, Datatype type, int rank, long disp, Win win) {
    Type bits =
        (type.core instanceof NativeType || type.core instanceof AliasType)
                && type.core.bytes() == type.core.base().size()
            ? type.core.base()
            : type.core;
    win.core()
        .accesses()
        .compareAndSwap(
            Buffers.at(origin),
            Buffers.at(compare),
            Buffers.at(result),
            new Target(rank, disp, 1, bits));
  }

  private static Local local(long buffer, long count, Datatype type) {
    return new Local(Buffers.at(buffer), count, type.core);
  }
}
