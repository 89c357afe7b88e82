package dev.muster.comm;

import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** A message that a probe has taken out of the matching, for its holder alone to receive, once. */
public final class Claim {
  private final Shared shared;

  /** Null for the empty message from {@link PointToPoint#PROC_NULL}. */
  private final @Nullable UnexpectedMessage message;

  Claim(Shared shared, @Nullable UnexpectedMessage message) {
    this.shared = shared;
    this.message = message;
  }

  public boolean isFromNobody() {
    return message == null;
  }

  public <S> S status(StatusFactory<S> statusFactory) {
    return message == null
        ? statusFactory.of(PointToPoint.PROC_NULL, PointToPoint.ANY_TAG, 0)
        : message.status(statusFactory);
  }

  public Operation startReceive(@Nullable Memory buffer, long count, Type type) {
    Memory memory = Arguments.target(buffer, count, type);
    long bytes = count * type.bytes();
    UnexpectedMessage claimed = message;
    if (claimed == null) {
      return shared.engine.completed(PointToPoint.PROC_NULL);
    }
    Transfer receive = shared.engine.get(protocol -> protocol.receive(claimed, memory, bytes));
    return shared.checker == null
        ? receive
        : new CheckedReceive(receive, type, bytes, shared.locator.here());
  }
}
