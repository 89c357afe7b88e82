package dev.muster.pointtopoint;

import dev.muster.datatype.packing.MessageCopy;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A send and a receive under one request, whose status is that of the receive. */
final class SendReceive extends Task {
  private final Operation send;
  private final Operation receive;
  private @Nullable MessageCopy copy;
  private boolean sent;
  private @Nullable CallException sendError;

  private SendReceive(Operation send, Operation receive, @Nullable MessageCopy copy) {
    this.send = send;
    this.receive = receive;
    this.copy = copy;
  }

  /** Starts both. A copy is sent in place of the message, and is closed once it has left. */
  static Operation start(
      Engine engine,
      Memory message,
      @Nullable MessageCopy copy,
      Function<Memory, Operation> send,
      Supplier<Operation> receive) {
    SendReceive both =
        new SendReceive(send.apply(copy == null ? message : copy.memory()), receive.get(), copy);
    engine.start(both);
    return both;
  }

  @Override
  protected void advance(Protocol protocol) {
    if (!sent && (!(send instanceof Transfer transfer) || isDone(transfer))) {
      sent = true;
      sendError = send.error();
      send.release();
      if (copy != null) {
        copy.close();
        copy = null;
      }
    }
  }

  @Override
  public boolean isMet() {
    return sent && receive.isMet();
  }

  @Override
  public void describe(WaitDescription description) {
    receive.describe(description);
    if (!sent) {
      send.describe(description);
    }
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return Math.max(receive.blockedBy(query), sent ? FinalizeQuery.NOBODY : send.blockedBy(query));
  }

  @Override
  public <S> S status(StatusFactory<S> statusFactory) {
    return receive.status(statusFactory);
  }

  @Override
  public @Nullable CallException error() {
    return sendError != null ? sendError : receive.error();
  }

  @Override
  public void cancel() {
    throw new CallException(
        ErrorClass.REQUEST, "the request both sends and receives, so it cannot be cancelled");
  }

  @Override
  public void release() {
    receive.release();
  }
}
