package dev.muster.engine;

import dev.muster.diagnosis.CallException;
import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A message that came before its receive: an eager one with its bytes, or an offer of one. It is
 * pooled: once received, it must not be touched.
 */
public final class Arrival extends MessageHeader {
  final Memory storage;
  final Cursor data = new Cursor();

  long length;
  byte @Nullable [] note;

  /** Whether its last frame has ended. A fabric may write the last byte well before that. */
  boolean ended;

  /** Why its sender could not send it whole. */
  @Nullable CallException failure;

  boolean spare;

  /** The receive that matched while the bytes were still coming in. */
  @Nullable Transfer receive;

  Arrival(int capacity) {
    storage = capacity == 0 ? Memory.NONE : Memory.wrap(new byte[capacity]);
  }

  public <S> S status(Receipt<S> receipt) {
    assert !spare : "the message has been received";
    return receipt.of(source(), Envelope.tag(envelope()), length);
  }
}
