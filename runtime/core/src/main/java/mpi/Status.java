package mpi;

import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.request.StatusCounts;

/** Where a message came from, and how long it is. */
public final class Status {
  static final StatusFactory<Status> RECEIPT = Status::new;

  private final int source;
  private final int tag;
  private long bytes;
  private int index = MPI.UNDEFINED;
  private boolean cancelled;

  Status(int source, int tag, long bytes) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
  }

  /** The status of a request that is not active. */
  static Status empty() {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, 0);
  }

  Status at(int index) {
    this.index = index;
    return this;
  }

  Status cancelled(boolean cancelled) {
    this.cancelled = cancelled;
    return this;
  }

  /** How many elements came; {@link MPI#UNDEFINED} if that is not a whole number, or no int. */
  public int getCount(Datatype datatype) {
    try {
      return narrow(StatusCounts.elements(bytes, Datatype.core(datatype)));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** As {@link #getElementsX}; {@link MPI#UNDEFINED} if that is no int. */
  public int getElements(Datatype datatype) {
    return narrow(getElementsX(datatype).getCount());
  }

  /**
   * How many basic values came, those of a partial element too; {@link MPI#UNDEFINED} if the
   * message ends within one.
   */
  public Count getElementsX(Datatype datatype) {
    Type type = Errors.get(() -> Datatype.core(datatype));
    long values = StatusCounts.basicElements(bytes, type);
    return new Count(values < 0 ? MPI.UNDEFINED : values);
  }

  /** Makes it the status of a message of {@code count} basic values. */
  public void setElements(Datatype datatype, int count) {
    setElementsX(datatype, new Count(count));
  }

  /** As {@link #setElements}. */
  public void setElementsX(Datatype datatype, Count count) {
    bytes =
        Errors.get(
            () ->
                TypeConstructors.bytesOfBasicElements(
                    Datatype.core(datatype), Errors.required("count", count).getCount()));
  }

  /** Whether the request was cancelled before a message matched it. */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Sets what {@link #isCancelled} returns. */
  public void setCancelled(boolean flag) {
    cancelled = flag;
  }

  /** The sender's rank in the communicator. */
  public int getSource() {
    return source;
  }

  /** The tag that the message was sent with. */
  public int getTag() {
    return tag;
  }

  /** {@link MPI#SUCCESS}: a call that fails throws, and returns no status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** The request's index in the array that was waited for or tested, or {@link MPI#UNDEFINED}. */
  public int getIndex() {
    return index;
  }

  private static int narrow(long count) {
    return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
  }
}
