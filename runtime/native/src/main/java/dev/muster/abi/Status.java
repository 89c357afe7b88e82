package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_SUCCESS;

import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.pointtopoint.PointToPoint;

/** A pointer to an {@code MPI_Status}, or to an array of them, which may be MPI_STATUS_IGNORE. */
record Status(long address) implements StatusFactory<Boolean> {
  static final int SOURCE = 8;
  static final int TAG = 12;
  static final int ERROR = 16;

  /**
   * The bytes that came are in two words, whose second has the flag of cancelling as its low bit.
   */
  private static final int COUNT_LOW = 0;

  private static final int COUNT_HIGH = 4;
  private static final int BYTES = 20;
  private static final long IGNORE = 1;

  Status at(int index) {
    return isIgnored() ? this : new Status(address + (long) BYTES * index);
  }

  private boolean isIgnored() {
    return address == IGNORE || address == 0;
  }

  /** Its result only says that there was something to describe. */
  @Override
  public Boolean of(int source, int tag, long bytes) {
    if (!isIgnored()) {
      Words.setInt(address + COUNT_LOW, (int) bytes);
      Words.setInt(address + COUNT_HIGH, (int) (bytes >>> Integer.SIZE << 1));
      Words.setInt(address + SOURCE, Ranks.translate(source));
      Words.setInt(address + TAG, tag);
    }
    return true;
  }

  /** Describes bytes that have no sender. */
  void moved(long bytes) {
    of(PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, bytes);
  }

  void empty() {
    moved(0);
    setError(MPI_SUCCESS);
  }

  void describe(Operation complete) {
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

  int get(int field) {
    return Words.getInt(Words.checked(address, "status") + field);
  }

  void set(int field, int value) {
    Words.setInt(Words.checked(address, "status") + field, value);
  }

  long bytes() {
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
