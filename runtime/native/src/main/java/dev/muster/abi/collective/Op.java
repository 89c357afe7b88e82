package dev.muster.abi.collective;

import static dev.muster.abi.constant.Constants.MPIX_EQUAL;
import static dev.muster.abi.constant.Constants.MPI_BYTE;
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
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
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
                  ? new Op(PREDEFINED.get(handle - MPI_MAX))
                  : handle == MPIX_EQUAL ? new Op(0, true, null) : null);

  private final @Nullable PredefinedOp operator;
  private final long function;
  final boolean commutes;

  /** It is null unless MPIX_Op_create_x made it, whose function has other parameters. */
  final @Nullable OpState state;

  private Op(PredefinedOp operator) {
    this.operator = operator;
    this.function = 0;
    this.commutes = true;
    this.state = null;
  }

  Op(long function, boolean commutes, @Nullable OpState state) {
    this.operator = null;
    this.function = function;
    this.commutes = commutes;
    this.state = state;
  }

  /** Returns the core's operation. The program's function is passed the handle of {@code type}. */
  public ReduceOp on(Datatype type) {
    return operator != null && type.handle() != MPI_BYTE ? operator : onAny(type);
  }

  private ReduceOp onAny(Datatype type) {
    if (operator != null) {
      if (type.handle() == MPI_BYTE
          && (operator == PredefinedOp.MAX || operator == PredefinedOp.MIN)) {
        throw new CallException(
            ErrorClass.OP,
            "op "
                + operator
                + " is not defined on MPI_BYTE, which has no sign; use MPI_UINT8_T or MPI_INT8_T");
      }
      return operator;
    }
    if (handle() == MPIX_EQUAL) {
      throw EqualReduction.misused();
    }
    if (state != null) {
      state.use();
    }
    return new UserOp(
        (in, inOut, origin, count, _) ->
            // The program may have freed the datatype since it started the reduction.
            Datatype.HANDLES.whileRetained(
                type, () -> apply(in.address() + origin, inOut.address() + origin, count, type)),
        commutes,
        /* takesPointers= */ true);
  }

  private void apply(long in, long inOut, int count, Datatype type) {
    long handle = Downcalls.handle(type.handle());
    if (state != null) {
      Downcalls.call(function, in, inOut, count, handle, state.pointer);
    } else {
      Downcalls.callWithPointers(
          new long[] {count, handle},
          at -> Downcalls.call(function, in, inOut, at, at + Long.BYTES));
    }
  }
}
