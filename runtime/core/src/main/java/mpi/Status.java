package mpi;

import dev.muster.check.Arguments;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.request.StatusCounts;

/** The source, tag and length of a message. */
public final class Status {
  /** It is no lambda, so that the compiler's commands can name its class. */
  static final StatusFactory<Status> RECEIPT =
      new StatusFactory<>() {
        @Override
        public Status of(int source, int tag, long bytes) {
          return new Status(source, tag, bytes);
        }
      };

  private int source;
  private int tag;
  private long bytes;
  private int index = MPI.UNDEFINED;
  private boolean cancelled;

  Status(int source, int tag, long bytes) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
  }

  /** Returns the status of a request that is not active. */
  static Status empty() {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, 0);
  }

  long bytes() {
    return bytes;
  }

  Status at(int index) {
    this.index = index;
    return this;
  }

  Status cancelled(boolean cancelled) {
    this.cancelled = cancelled;
    return this;
  }

  /**
   * Returns the number of elements that arrived. It returns {@link MPI#UNDEFINED} if that is not a
   * whole number, or does not fit in an int.
   */
  public int getCount(Datatype datatype) {
    try {
      return narrow(StatusCounts.elements(bytes, Datatype.core(datatype)));
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /**
   * Works like {@link #getElementsX}, but returns {@link MPI#UNDEFINED} if the number does not fit
   * in an int.
   */
  public int getElements(Datatype datatype) {
    return narrow(getElementsX(datatype).getCount());
  }

  /**
   * Returns the number of basic values that arrived, including those of a partial element. It
   * returns {@link MPI#UNDEFINED} if the message ends within a value.
   */
  public Count getElementsX(Datatype datatype) {
    Type type = Errors.get(() -> Datatype.core(datatype));
    long values = StatusCounts.basicElements(bytes, type);
    return new Count(values < 0 ? MPI.UNDEFINED : values);
  }

  /** Sets the message's length to {@code count} basic values. */
  public void setElements(Datatype datatype, int count) {
    setElementsX(datatype, new Count(count));
  }

  /** Works like {@link #setElements}. */
  public void setElementsX(Datatype datatype, Count count) {
    bytes =
        Errors.get(
            () ->
                TypeConstructors.bytesOfBasicElements(
                    Datatype.core(datatype), Arguments.given("count", count).getCount()));
  }

  /** Returns whether the request was cancelled before a message matched it. */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Sets what {@link #isCancelled} returns. */
  public void setCancelled(boolean flag) {
    cancelled = flag;
  }

  /** Returns the sender's rank in the communicator. */
  public int getSource() {
    return source;
  }

  /** Sets what {@link #getSource} returns. */
  public void setSource(int source) {
    this.source = source;
  }

  /** Sets what {@link #getTag} returns. */
  public void setTag(int tag) {
    this.tag = tag;
  }

  /** Returns the tag that the message was sent with. */
  public int getTag() {
    return tag;
  }

  /** Returns {@link MPI#SUCCESS}, since a call that fails throws and returns no status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /**
   * Returns the request's index in the array that was waited for or tested, or {@link
   * MPI#UNDEFINED}.
   */
  public int getIndex() {
    return index;
  }

  private static int narrow(long count) {
    return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
  }
}
