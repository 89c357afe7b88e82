package dev.muster.abi.datatype;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.datatype.DerivedType;

/** The calls that commit, free and query datatypes. */
public final class TypeCalls {
  private TypeCalls() {}

  public static void typeCommit(IntegerPointer type) {
    if (Datatype.core(type.getInt(0)) instanceof DerivedType derived) {
      derived.commit();
    }
  }

  public static void typeFree(IntegerPointer handle) {
    Datatype type = Datatype.HANDLES.getToFree(handle);
    if (type.references() == 1) {
      type.deleteAttributes();
    }
    Datatype.HANDLES.release(type, handle, 0);
  }

  public static void typeSize(Datatype type, IntegerPointer size) {
    size.setCount(type.core.bytes());
  }

  public static long typeGetExtent(Datatype type, IntegerPointer lowerBound) {
    lowerBound.set(type.core.lowerBound());
    return type.core.extent();
  }

  public static long typeGetTrueExtent(Datatype type, IntegerPointer lowerBound) {
    lowerBound.set(type.core.trueLowerBound());
    return type.core.trueExtent();
  }

  public static long typeExtent(Datatype type) {
    return type.core.extent();
  }

  public static long typeLb(Datatype type) {
    return type.core.lowerBound();
  }

  public static long typeUb(Datatype type) {
    return type.core.lowerBound() + type.core.extent();
  }
}
