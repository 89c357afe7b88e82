package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.RankConstants;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.pointtopoint.PointToPoint;

/** A pointer to an {@code MPI_Status}, or to an array of them, which may be MPI_STATUS_IGNORE. */
public record StatusPointer(long address) implements StatusFactory<Boolean> {
  static final int SOURCE = 8;
  static final int TAG = 12;
  static final int ERROR = 16;

  /**
   * The count of bytes takes two ints. The low bit of the second says whether the request was
   * cancelled.
   */
  private static final int COUNT_LOW = 0;

  private static final int COUNT_HIGH = 4;
  private static final int BYTES = 20;
  private static final long IGNORE = 1;

  public StatusPointer at(int index) {
    return isIgnored() ? this : new StatusPointer(address + (long) BYTES * index);
  }

  private boolean isIgnored() {
    return address == IGNORE || address == 0;
  }

  /** Fills in the status. It always returns true, since a probe returns null for no message. */
  @Override
  public Boolean of(int source, int tag, long bytes) {
    if (!isIgnored()) {
      Pointers.setInt(address + COUNT_LOW, (int) bytes);
      Pointers.setInt(address + COUNT_HIGH, (int) (bytes >>> Integer.SIZE << 1));
      Pointers.setInt(address + SOURCE, RankConstants.translate(source));
      Pointers.setInt(address + TAG, tag);
    }
    return true;
  }

  /** Fills in the status of a transfer that has no sender, such as a read from a file. */
  public void setTransferred(long bytes) {
    of(PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, bytes);
  }

  void setEmpty() {
    setTransferred(0);
    setError(MPI_SUCCESS);
  }

  public void describe(Operation complete) {
    complete.status(this);
    if (complete.isCancelled() && !isIgnored()) {
      setCancelled(true);
    }
  }

  void setError(int code) {
    if (!isIgnored()) {
      set(ERROR, code);
    }
  }

  public int get(int field) {
    return Pointers.getInt(Pointers.checked(address, "status") + field);
  }

  public void set(int field, int value) {
    Pointers.setInt(Pointers.checked(address, "status") + field, value);
  }

  public long bytes() {
    return (long) (get(COUNT_HIGH) >>> 1) << Integer.SIZE | Integer.toUnsignedLong(get(COUNT_LOW));
  }

  void setBytes(long bytes) {
    set(COUNT_LOW, (int) bytes);
    set(COUNT_HIGH, (int) (bytes >>> Integer.SIZE << 1) | (get(COUNT_HIGH) & 1));
  }

  boolean isCancelled() {
    return (get(COUNT_HIGH) & 1) != 0;
  }

  void setCancelled(boolean cancelled) {
    set(COUNT_HIGH, (get(COUNT_HIGH) & ~1) | (cancelled ? 1 : 0));
  }
}
