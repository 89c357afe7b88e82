package dev.muster.datatype.reduction;

import dev.muster.datatype.CompoundType;
import dev.muster.datatype.NativeType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/**
 * The predefined operations of reductions. They apply to a derived type as they do to the one
 * predefined type that it is made of.
 */
public enum PredefinedOp implements ReduceOp {
  MAX,
  MIN,
  SUM,
  PROD,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR,
  MINLOC,
  MAXLOC,
  /** Gives its right operand. Only for one-sided calls. */
  REPLACE,
  /** Gives its left operand. Only for one-sided calls. */
  NO_OP;

  /** Whether a reduction may apply it to {@code type}. */
  public boolean appliesTo(Type type) {
    if (type.basicType() instanceof NativeType nativeType) {
      return switch (nativeType) {
        case UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_LONG -> appliesTo(nativeType.base());
        case INT128 -> appliesTo(Primitive.LONG);
        case LONG_DOUBLE, QUAD, FLOAT16, BFLOAT16 -> appliesTo(Primitive.DOUBLE);
        case LONG_DOUBLE_COMPLEX, QUAD_COMPLEX, FLOAT16_COMPLEX ->
            appliesTo(CompoundType.DOUBLE_COMPLEX);
        case FLOAT2, DOUBLE2, LONG_DOUBLE_INT -> appliesTo(CompoundType.INT2);
      };
    }
    if (type.basicType() instanceof CompoundType compound) {
      return compound.isPair()
          ? this == MINLOC || this == MAXLOC
          : compound.isComplex() && (this == SUM || this == PROD);
    }
    return type.basicType() instanceof Primitive basicType
        && switch (this) {
          case MAX, MIN, SUM, PROD -> basicType != Primitive.BOOLEAN;
          case LAND, LOR, LXOR, BAND, BOR, BXOR ->
              basicType != Primitive.FLOAT && basicType != Primitive.DOUBLE;
          case MINLOC, MAXLOC, REPLACE, NO_OP -> false;
        };
  }

  @Override
  public boolean isCommutative() {
    return this != REPLACE && this != NO_OP;
  }

  @Override
  public void check(Type type) {
    if (this == REPLACE || this == NO_OP) {
      throw new CallException(ErrorClass.OP, "op " + this + " is only for one-sided calls");
    }
    if (!appliesTo(type) && type.bytes() > 0) {
      throw new CallException(ErrorClass.OP, "op " + this + " is not defined on " + type);
    }
  }

  /** As {@link #check}, for a one-sided call, whose type must be made of one predefined type. */
  public void checkAccumulate(Type type) {
    if (type.basicType() == null && type.bytes() > 0) {
      throw new CallException(
          ErrorClass.TYPE, "datatype " + type + " is made of more than one predefined type");
    }
    if (this != REPLACE && this != NO_OP) {
      check(type);
    }
  }
}
