package dev.muster.abi.pointtopoint;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.request.StatusCounts;
import org.jspecify.annotations.Nullable;

/**
 * A receive into a datatype with gaps. As in MPICH, it fails if the message ends within one of the
 * datatype's basic elements, since it was then sent as another datatype.
 */
record ScatteredReceive(Operation receive, Type type) implements Operation {
  /** Adds the check to a receive, unless its elements are contiguous. */
  static Operation ifGaps(Operation receive, long count, Type type) {
    return type.layout().isContiguous(count, type.extent())
        ? receive
        : new ScatteredReceive(receive, type);
  }

  @Override
  public @Nullable CallException error() {
    CallException error = receive.error();
    long bytes = receive.status((_, _, received) -> received);
    if (error != null || endsWithAnElement(bytes)) {
      return error;
    }
    return new CallException(
        ErrorClass.TYPE,
        "the datatypes do not match: the message has %d bytes, and so ends within an element of %s"
            .formatted(bytes, type));
  }

  /** Counting basic elements is slow, and a message is almost always of whole datatypes. */
  private boolean endsWithAnElement(long bytes) {
    return bytes % type.bytes() == 0 || StatusCounts.basicElements(bytes, type) >= 0;
  }

  @Override
  public boolean isMet() {
    return receive.isMet();
  }

  @Override
  public void describe(WaitDescription description) {
    receive.describe(description);
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return receive.blockedBy(query);
  }

  @Override
  public <S> S status(StatusFactory<S> statusFactory) {
    return receive.status(statusFactory);
  }

  @Override
  public boolean isCancelled() {
    return receive.isCancelled();
  }

  @Override
  public void cancel() {
    receive.cancel();
  }

  @Override
  public void release() {
    receive.release();
  }
}
