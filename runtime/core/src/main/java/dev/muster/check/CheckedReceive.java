package dev.muster.check;

import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.protocol.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * A receive under {@code MUSTER_CHECK}. The sender has attached a {@link CallDescription} to its
 * message, and the receive fails if that shows another datatype.
 */
public record CheckedReceive(Transfer receive, Type type, CallDescription ours)
    implements Operation {
  public CheckedReceive(Transfer receive, Type type, long bytes, CallSite site) {
    this(
        receive,
        type,
        CallDescription.of(
            site, "recv", CallDescription.NO_ROOT, null, DataDescription.of(type, bytes)));
  }

  @Override
  public @Nullable CallException error() {
    byte[] note = receive.note();
    CallException error = receive.error();
    if (note == null) {
      return error;
    }
    CallDescription sent = CallDescription.decode(note);
    if (error == null
        && DataDescription.match(
            sent.signature(), DataDescription.of(type, sent.bytes()).signature())) {
      return null;
    }
    return new CallException(
        error == null ? ErrorClass.TYPE : error.errorClass(),
        "%s: rank %d called %s, and this rank %s"
            .formatted(
                error == null ? "the datatypes do not match" : error.getMessage(),
                receive.source(),
                sent.text(),
                ours.text()));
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
