package dev.muster.datatype.reduction;

import dev.muster.datatype.Type;

/** The operation of a reduction. {@link Reducer} applies it. */
public sealed interface ReduceOp permits PredefinedOp, UserOp {
  boolean isCommutative();

  /** Checks that it can reduce {@code type}. */
  void check(Type type);
}
