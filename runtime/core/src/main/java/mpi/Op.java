package mpi;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import org.jspecify.annotations.Nullable;

/** The operation of a reduction. The predefined ones are constants of {@link MPI}. */
public final class Op implements Freeable {
  private final ReduceOp combiner;
  private boolean freed;

  Op(PredefinedOp operator) {
    this.combiner = operator;
  }

  /**
   * An operation of the program's own, which must be associative. Unless {@code commute} is set,
   * the ranks' values are combined in the order of the ranks.
   */
  public Op(UserFunction function, boolean commute) {
    Errors.run(() -> Errors.required("function", function));
    this.combiner =
        new UserOp(
            (in, inOut, count, type) -> function.call(in, inOut, count, Datatype.of(type)),
            commute);
  }

  static ReduceOp core(@Nullable Op op) {
    if (op == null || op.freed) {
      throw new CallException(ErrorClass.OP, op == null ? "the op is null" : "the op was freed");
    }
    return op.combiner;
  }

  /** Whether the order of the operands is of no account. */
  public boolean isCommutative() {
    return combiner.isCommutative();
  }

  /** Makes it null, if it is not yet. Reductions that are under way still complete. */
  @Override
  public void free() {
    if (!freed && Errors.get(() -> core(this)) instanceof PredefinedOp) {
      throw new MPIException(
          new CallException(ErrorClass.OP, this + " is predefined, and cannot be freed"));
    }
    freed = true;
  }

  /** Whether it was freed. */
  public boolean isNull() {
    return freed;
  }

  /** The operation's name, such as {@code MPI.SUM}. */
  @Override
  public String toString() {
    return combiner instanceof PredefinedOp ? "MPI." + combiner : "user's op";
  }
}
