package dev.muster.abi.collective;

import static dev.muster.abi.constant.Constants.MPI_MAX;
import static dev.muster.abi.constant.Constants.MPI_NO_OP;
import static dev.muster.abi.constant.Constants.MPI_OP_NULL;

import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.Downcalls;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Op}. */
public final class Op extends OpaqueObject {
  /** They are in the order of their handles. */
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

  public static final HandleTable<Op> HANDLES =
      new HandleTable<>(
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

  /** Returns the core's operation. The program's function is passed the handle of {@code type}. */
  public ReduceOp on(Datatype type) {
    if (operator != null) {
      return operator;
    }
    return new UserOp(
        (in, inOut, count, _) -> apply(address(in), address(inOut), count, type), commutes);
  }

  private void apply(long in, long inOut, int count, Datatype type) {
    // The program may have freed the datatype since it started the reduction.
    Datatype.HANDLES.whileRetained(
        type,
        () ->
            Downcalls.callWithPointers(
                new long[] {count, Downcalls.handle(type.handle())},
                at -> Downcalls.call(function, in, inOut, at, at + Long.BYTES)));
  }

  private static long address(ByteBuffer buffer) {
    return MemorySegment.ofBuffer(buffer).address();
  }
}
