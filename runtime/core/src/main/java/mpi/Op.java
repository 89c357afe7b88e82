package mpi;

import dev.muster.check.Arguments;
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
   * Creates an operation of the program's own, which must be associative. Unless {@code commute} is
   * set, the ranks' values are combined in order of rank.
   */
  public Op(UserFunction function, boolean commute) {
    Errors.run(() -> Arguments.given("function", function));
    this.combiner =
        new UserOp(
            (in, inOut, origin, count, type) ->
                function.call(in, inOut, origin, count, Datatype.of(type)),
            commute);
  }

  static ReduceOp core(@Nullable Op op) {
    if (op == null || op.freed) {
      throw new CallException(ErrorClass.OP, op == null ? "the op is null" : "the op was freed");
    }
    return op.combiner;
  }

  /** Returns whether the operation is commutative. */
  public boolean isCommutative() {
    return combiner.isCommutative();
  }

  /**
   * Frees the operation, unless it was freed already. Reductions that are under way still complete.
   */
  @Override
  public void free() {
    if (!freed && Errors.get(() -> core(this)) instanceof PredefinedOp) {
      throw new MPIException(
          new CallException(ErrorClass.OP, this + " is predefined, and cannot be freed"));
    }
    freed = true;
  }

  /** Returns whether it was freed. */
  public boolean isNull() {
    return freed;
  }

  /** Returns the operation's name, such as {@code MPI.SUM}. */
  @Override
  public String toString() {
    return combiner instanceof PredefinedOp ? "MPI." + combiner : "user's op";
  }
}
