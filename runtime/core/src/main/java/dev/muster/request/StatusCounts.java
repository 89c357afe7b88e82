package dev.muster.request;

import dev.muster.datatype.Type;

/**
 * Turns the bytes of a status into a count, for both bindings. A negative result stands for {@code
 * MPI_UNDEFINED}.
 */
public final class StatusCounts {
  private StatusCounts() {}

  /** {@code MPI_Get_count}. For a type of no size it is defined only if no bytes arrived. */
  public static long elements(long bytes, Type type) {
    if (bytes == 0) {
      return 0;
    }
    long size = type.bytes();
    return size == 0 || bytes % size != 0 ? -1 : bytes / size;
  }

  /** {@code MPI_Get_elements}. It is undefined if the bytes end within a basic element. */
  public static long basicElements(long bytes, Type type) {
    return type.bytes() == 0 ? 0 : type.basicElementsIn(bytes);
  }
}
