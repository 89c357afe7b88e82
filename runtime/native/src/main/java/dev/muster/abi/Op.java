package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_MAX;
import static dev.muster.abi.Abi.MPI_NO_OP;
import static dev.muster.abi.Abi.MPI_OP_NULL;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operation of a reduction. */
final class Op extends Handled {
  /** In the order of their handles. */
  private static final List<PredefinedOp> PREDEFINED =
      List.of(
          PredefinedOp.MAX,
          PredefinedOp.MIN,
          PredefinedOp.SUM,
          PredefinedOp.PROD,
          PredefinedOp.LAND,
          PredefinedOp.BAND,
          PredefinedOp.LOR,
          PredefinedOp.BOR,
          PredefinedOp.LXOR,
          PredefinedOp.BXOR,
          PredefinedOp.MINLOC,
          PredefinedOp.MAXLOC,
          PredefinedOp.REPLACE,
          PredefinedOp.NO_OP);

  static final Handles<Op> HANDLES =
      new Handles<>(
          "op",
          ErrorClass.OP,
          MPI_OP_NULL,
          handle ->
              handle >= MPI_MAX && handle <= MPI_NO_OP
                  ? new Op(PREDEFINED.get(handle - MPI_MAX), 0, true)
                  : null);

  private final @Nullable PredefinedOp operator;
  private final long function;
  final boolean commutes;

  Op(@Nullable PredefinedOp operator, long function, boolean commutes) {
    this.operator = operator;
    this.function = function;
    this.commutes = commutes;
  }

  /** A program's function is told the very handle that the call was given. */
  ReduceOp on(Datatype type) {
    if (operator != null) {
      return operator;
    }
    return new UserOp(
        (in, inOut, count, _) -> apply(address(in), address(inOut), count, type), commutes);
  }

  private void apply(long in, long inOut, int count, Datatype type) {
    // The program may have freed it since the call.
    Datatype.HANDLES.holding(
        type,
        () ->
            Host.callWith(
                new long[] {count, type.handle},
                at -> Host.call(function, in, inOut, at, at + Long.BYTES)));
  }

  private static long address(ByteBuffer buffer) {
    return MemorySegment.ofBuffer(buffer).address();
  }
}
