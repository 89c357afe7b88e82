package dev.muster.engine.protocol;

import dev.muster.diagnosis.CallException;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.matching.MessageHeader;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A message that arrived before its receive: an eager one with its bytes, or the RTS of a
 * rendezvous. It is pooled: once received, it must not be touched.
 */
public final class UnexpectedMessage extends MessageHeader {
  final Memory storage;
  final Cursor data = new Cursor();

  long length;
  byte @Nullable [] note;

  /** Whether its last frame has ended. A fabric may write the last byte well before that. */
  boolean ended;

  /** Why its sender could not send it whole. */
  @Nullable CallException failure;

  boolean released;

  /** The receive that matched while the bytes were still coming in. */
  @Nullable Transfer receive;

  UnexpectedMessage(int capacity) {
    storage = capacity == 0 ? Memory.NONE : Memory.wrap(new byte[capacity]);
  }

  public <S> S status(StatusFactory<S> statusFactory) {
    assert !released : "the message has been received";
    return statusFactory.of(source(), Envelope.tag(envelope()), length);
  }
}
