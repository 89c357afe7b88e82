package dev.muster.comm;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.MessageCopy;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.memory.Memory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator's sends, receives and probes. {@link Requests} completes what they start. */
public final class PointToPoint {
  /** The rank to and from which every message is empty and completes at once. */
  public static final int PROC_NULL = -2;

  public static final int ANY_SOURCE = Envelope.ANY_SOURCE;
  public static final int ANY_TAG = Envelope.ANY_TAG;

  private final Circle circle;
  private final Engine engine;
  private final Requests requests;
  private final boolean checked;
  private final int rank;
  private final int firstPartner;
  private final Members partners;

  /** Messages go to and from a run of the circle's ranks. */
  PointToPoint(Circle circle, int rank, int firstPartner, Members partners) {
    this.circle = circle;
    this.engine = circle.shared.engine;
    this.requests = circle.shared.requests;
    this.checked = circle.isChecked();
    this.rank = rank;
    this.firstPartner = firstPartner;
    this.partners = partners;
  }

  /** See {@link Circle#aside}. */
  PointToPoint aside() {
    return new PointToPoint(circle.aside(), rank, firstPartner, partners);
  }

  /** Starts a send. A synchronous one completes only once a receive has matched it. */
  public Operation startSend(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, boolean synchronous) {
    Memory memory = Arguments.source(buffer, moved(count, dest), type);
    checkDestination(dest, tag);
    return post(memory, count * type.bytes(), type, dest, tag, synchronous);
  }

  /** Checks a send, and returns what starts it, any number of times. */
  public Supplier<Operation> prepareSend(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, SendMode mode) {
    Memory memory = Arguments.source(buffer, moved(count, dest), type);
    checkDestination(dest, tag);
    long bytes = count * type.bytes();
    if (mode != SendMode.BUFFERED || dest == PROC_NULL) {
      return () -> post(memory, bytes, type, dest, tag, mode == SendMode.SYNCHRONOUS);
    }
    return () -> {
      circle.shared.bufferedSends.send(
          memory, bytes, copy -> post(copy, bytes, type, dest, tag, false));
      return Operation.DONE;
    };
  }

  public Operation startReceive(
      @Nullable Memory buffer, long count, Type type, int source, int tag) {
    Memory memory = Arguments.target(buffer, moved(count, source), type);
    return post(memory, count * type.bytes(), type, source, wanted(source, tag));
  }

  /** Checks a receive, and returns what starts it, any number of times. */
  public Supplier<Operation> prepareReceive(
      @Nullable Memory buffer, long count, Type type, int source, int tag) {
    Memory memory = Arguments.target(buffer, moved(count, source), type);
    long envelope = wanted(source, tag);
    return () -> post(memory, count * type.bytes(), type, source, envelope);
  }

  public void send(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, boolean synchronous) {
    requests.await(startSend(buffer, count, type, dest, tag, synchronous));
  }

  public <S> S receive(
      @Nullable Memory buffer,
      long count,
      Type type,
      int source,
      int tag,
      StatusFactory<S> statusFactory) {
    return requests.await(startReceive(buffer, count, type, source, tag), statusFactory);
  }

  /**
   * Sends and receives at once. Nothing is started unless all arguments are good. If the buffers
   * overlap, what is sent is what was there before.
   */
  public <S> S sendReceive(
      @Nullable Memory sendBuffer,
      long sendCount,
      Type sendType,
      int dest,
      int sendTag,
      @Nullable Memory buffer,
      long count,
      Type type,
      int source,
      int tag,
      StatusFactory<S> statusFactory) {
    Memory memory = Arguments.target(buffer, count, type);
    long envelope = wanted(source, tag);
    Memory message = Arguments.source(sendBuffer, sendCount, sendType);
    checkDestination(dest, sendTag);
    long sendBytes = sendCount * sendType.bytes();
    long bytes = count * type.bytes();
    try (MessageCopy copy =
        message.mayOverlap(sendBytes, memory, bytes) ? new MessageCopy(message, sendBytes) : null) {
      Operation send =
          post(copy == null ? message : copy.memory(), sendBytes, sendType, dest, sendTag, false);
      Operation receive = post(memory, bytes, type, source, envelope);
      requests.await(send);
      return requests.await(receive, statusFactory);
    }
  }

  /** Sends a copy of a buffer, and receives into the buffer. */
  public <S> S sendReceiveReplace(
      @Nullable Memory buffer,
      long count,
      Type type,
      int dest,
      int sendTag,
      int source,
      int tag,
      StatusFactory<S> statusFactory) {
    Memory memory = Arguments.target(buffer, count, type);
    checkDestination(dest, sendTag);
    long envelope = wanted(source, tag);
    long bytes = count * type.bytes();
    try (MessageCopy copy = new MessageCopy(memory, bytes)) {
      Operation send = post(copy.memory(), bytes, type, dest, sendTag, false);
      Operation receive = post(memory, bytes, type, source, envelope);
      requests.await(send);
      return requests.await(receive, statusFactory);
    }
  }

  /** Describes the message that a receive would match now, or returns null. */
  public <S> @Nullable S tryProbe(int source, int tag, StatusFactory<S> statusFactory) {
    long envelope = wanted(source, tag);
    if (source == PROC_NULL) {
      return statusFactory.of(PROC_NULL, ANY_TAG, 0);
    }
    engine.poll();
    return engine.peek(envelope, source, statusFactory);
  }

  /** Waits for a message that a receive would match, and describes it. */
  public <S> S probe(int source, int tag, StatusFactory<S> statusFactory) {
    S status = tryProbe(source, tag, statusFactory);
    while (status == null) { // another thread may receive it first
      engine.await(engine.messageAvailable(partners, peer(source), wanted(source, tag), source));
      status = tryProbe(source, tag, statusFactory);
    }
    return status;
  }

  /** Takes the message that a receive would match now, or returns null. */
  public @Nullable Claim tryClaim(int source, int tag) {
    long envelope = wanted(source, tag);
    if (source == PROC_NULL) {
      return new Claim(circle.shared, null);
    }
    engine.poll();
    UnexpectedMessage message =
        engine.<@Nullable UnexpectedMessage>get(protocol -> protocol.claim(envelope, source));
    return message == null ? null : new Claim(circle.shared, message);
  }

  /** Waits for a message that a receive would match, and takes it. */
  public Claim claim(int source, int tag) {
    Claim claim = tryClaim(source, tag);
    while (claim == null) {
      engine.await(engine.messageAvailable(partners, peer(source), wanted(source, tag), source));
      claim = tryClaim(source, tag);
    }
    return claim;
  }

  private Operation post(
      Memory memory, long bytes, Type type, int dest, int tag, boolean synchronous) {
    if (dest == PROC_NULL) {
      return engine.completed(PROC_NULL);
    }
    int peer = peer(dest);
    long envelope = circle.envelope(firstPartner + dest, Circle.MESSAGES, tag);
    byte[] note =
        checked
            ? Intent.of(circle.site(), "send", Intent.NO_ROOT, null, Load.of(type, bytes)).encode()
            : null;
    return engine.send(note, peer, envelope, rank, memory, bytes, synchronous);
  }

  private Operation post(Memory memory, long bytes, Type type, int source, long envelope) {
    if (source == PROC_NULL) {
      return engine.completed(PROC_NULL);
    }
    Transfer receive = engine.receive(partners, peer(source), envelope, source, memory, bytes);
    return checked ? new CheckedReceive(receive, type, bytes, circle.site()) : receive;
  }

  /** The buffer of a message to or from nobody may be empty, as at the edge of a grid. */
  private static long moved(long count, int partner) {
    return partner == PROC_NULL ? Math.min(count, 0) : count;
  }

  private int peer(int partner) {
    return partner == ANY_SOURCE ? ANY_SOURCE : partners.peer(partner);
  }

  private void checkDestination(int dest, int tag) {
    Arguments.tag(tag, false);
    if (dest != PROC_NULL) {
      Arguments.rank(ErrorClass.RANK, "dest", dest, partners.size());
    }
  }

  /** Checks what a receive asks for, and returns its envelope. */
  private long wanted(int source, int tag) {
    Arguments.tag(tag, true);
    if (source != ANY_SOURCE && source != PROC_NULL) {
      Arguments.rank(ErrorClass.RANK, "source", source, partners.size());
    }
    return circle.envelope(circle.rank(), Circle.MESSAGES, tag);
  }
}
