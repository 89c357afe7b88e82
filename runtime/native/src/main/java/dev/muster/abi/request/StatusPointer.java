package dev.muster.abi.request;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static dev.muster.abi.constant.ProgramAbi.IS_STANDARD;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.RankConstants;
import dev.muster.abi.constant.Translation;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.request.GeneralizedRequest;
import java.util.function.Consumer;

/** A pointer to an {@code MPI_Status}, or to an array of them, which may be MPI_STATUS_IGNORE. */
public record StatusPointer(long address) implements StatusFactory<Boolean>, Consumer<Operation> {
  /** So many longs have room for a status in either ABI. */
  public static final int WORDS = 4;

  static final int SOURCE = IS_STANDARD ? 0 : 8;
  static final int TAG = SOURCE + 4;
  static final int ERROR = SOURCE + 8;

  /**
   * The count of bytes takes two ints. The low bit of the second says whether the request was
   * cancelled.
   */
  private static final int COUNT_LOW = IS_STANDARD ? 12 : 0;

  private static final int COUNT_HIGH = COUNT_LOW + 4;
  private static final int BYTES = IS_STANDARD ? 32 : 20;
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
      int rank = RankConstants.translate(source);
      Pointers.setInt(address + SOURCE, IS_STANDARD ? Translation.RANK.toProgram(rank) : rank);
      Pointers.setInt(address + TAG, IS_STANDARD ? Translation.TAG.toProgram(tag) : tag);
    }
    return true;
  }

  /** Fills in the status of a transfer that has no sender, such as a read from a file. */
  public void setTransferred(long bytes) {
    of(PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, bytes);
  }

  public void setEmpty() {
    setTransferred(0);
    setError(MPI_SUCCESS);
  }

  /** Fills in the status of an operation that is complete. */
  @Override
  public void accept(Operation complete) {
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

  /** Reads a field. A rank, a tag or an error code comes as in MPICH's ABI. */
  public int get(int field) {
    int raw = Pointers.getInt(Pointers.checked(address, "status") + field);
    return IS_STANDARD && field <= ERROR ? translation(field).fromProgram(raw) : raw;
  }

  public void set(int field, int value) {
    int raw = IS_STANDARD && field <= ERROR ? translation(field).toProgram(value) : value;
    Pointers.setInt(Pointers.checked(address, "status") + field, raw);
  }

  private static Translation translation(int field) {
    if (field == SOURCE) {
      return Translation.RANK;
    }
    return field == TAG ? Translation.TAG : Translation.ERROR;
  }

  /** Reads the status that a generalized request's query function has filled in. */
  public GeneralizedRequest.Outcome toOutcome() {
    return new GeneralizedRequest.Outcome(
        RankConstants.translate(get(SOURCE)), get(TAG), bytes(), isCancelled());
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
