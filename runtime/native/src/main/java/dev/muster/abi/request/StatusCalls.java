package dev.muster.abi.request;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.datatype.Datatype;
import dev.muster.datatype.TypeConstructors;
import dev.muster.request.StatusCounts;

/** The calls that read and write a status. */
public final class StatusCalls {
  public static final int SOURCE = StatusPointer.SOURCE;
  public static final int TAG = StatusPointer.TAG;
  public static final int ERROR = StatusPointer.ERROR;

  private StatusCalls() {}

  public static void getCount(StatusPointer status, Datatype type, IntegerPointer count) {
    count.setCount(StatusCounts.elements(status.bytes(), type.core));
  }

  public static void getElements(StatusPointer status, Datatype type, IntegerPointer count) {
    count.setCount(StatusCounts.basicElements(status.bytes(), type.core));
  }

  public static void setElements(StatusPointer status, Datatype type, long count) {
    status.setBytes(TypeConstructors.bytesOfBasicElements(type.core, count));
  }

  public static boolean testCancelled(StatusPointer status) {
    return status.isCancelled();
  }

  public static void statusSetCancelled(StatusPointer status, boolean flag) {
    status.setCancelled(flag);
  }

  public static int get(int field, StatusPointer status) {
    return status.get(field);
  }

  public static void set(int field, StatusPointer status, int value) {
    status.set(field, value);
  }
}
