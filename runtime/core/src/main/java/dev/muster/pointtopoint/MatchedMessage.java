package dev.muster.pointtopoint;

import dev.muster.check.Arguments;
import dev.muster.check.CheckedReceive;
import dev.muster.context.RankResources;
import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A message that a matching probe has taken from the queue, as {@code MPI_Message} is. Only its
 * holder can receive it, and only once.
 */
public final class MatchedMessage {
  private final RankResources resources;

  /** Null for the empty message from {@link SpecialRanks#PROC_NULL}. */
  private final @Nullable UnexpectedMessage message;

  MatchedMessage(RankResources resources, @Nullable UnexpectedMessage message) {
    this.resources = resources;
    this.message = message;
  }

  public boolean isFromProcNull() {
    return message == null;
  }

  public <S> S status(StatusFactory<S> statusFactory) {
    return message == null
        ? statusFactory.of(SpecialRanks.PROC_NULL, PointToPoint.ANY_TAG, 0)
        : message.status(statusFactory);
  }

  public Operation startReceive(@Nullable Memory buffer, long count, Type type) {
    Memory memory = Arguments.target(buffer, count, type);
    long bytes = count * type.bytes();
    UnexpectedMessage matched = message;
    if (matched == null) {
      return Operation.completed(SpecialRanks.PROC_NULL);
    }
    Transfer receive = resources.engine().get(protocol -> protocol.receive(matched, memory, bytes));
    return !resources.isChecked()
        ? receive
        : new CheckedReceive(receive, type, bytes, resources.locator().here());
  }
}
