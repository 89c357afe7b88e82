package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_UNDEFINED;

import dev.muster.datatype.TypeConstructors;

/** Reading and writing a status. */
final class StatusCalls {
  static final int SOURCE = Status.SOURCE;
  static final int TAG = Status.TAG;
  static final int ERROR = Status.ERROR;

  private StatusCalls() {}

  static void getCount(Status status, Datatype type, Numbers count) {
    long size = type.core.bytes();
    long bytes = status.bytes();
    count.setCount(bytes == 0 ? 0 : size == 0 || bytes % size != 0 ? MPI_UNDEFINED : bytes / size);
  }

  static void getElements(Status status, Datatype type, Numbers count) {
    count.setCount(type.core.bytes() == 0 ? 0 : type.core.basicElementsIn(status.bytes()));
  }

  static void setElements(Status status, Datatype type, long count) {
    status.setBytes(TypeConstructors.bytesOfBasicElements(type.core, count));
  }

  static boolean testCancelled(Status status) {
    return status.isCancelled();
  }

  static void statusSetCancelled(Status status, boolean flag) {
    status.setCancelled(flag);
  }

  static int get(int field, Status status) {
    return status.get(field);
  }

  static void set(int field, Status status, int value) {
    status.set(field, value);
  }
}
