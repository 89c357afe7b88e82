package dev.muster.pointtopoint;

import static dev.muster.group.SpecialRanks.PROC_NULL;

import dev.muster.check.Arguments;
import dev.muster.check.CallDescription;
import dev.muster.check.CheckedReceive;
import dev.muster.check.DataDescription;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.datatype.Type;
import dev.muster.datatype.packing.MessageCopy;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.protocol.NativePeers;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import dev.muster.request.Requests;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator's sends, receives and probes. {@link Requests} completes what they start. */
public final class PointToPoint {

  public static final int ANY_SOURCE = Envelope.ANY_SOURCE;
  public static final int ANY_TAG = Envelope.ANY_TAG;

  private static final Operation WITH_PROC_NULL = Operation.completed(PROC_NULL);

  private final CommunicatorState comm;
  private final BufferedSends bufferedSends;

  // Copied from the state, to keep the path of a message short.
  private final CommunicatorContext context;
  private final Engine engine;
  private final Requests requests;
  private final boolean checked;
  private final int rank;
  private final int firstPartner;
  private final ProcessGroup partners;

  /** Numbers the partitioned sends. The engine's guard protects it. */
  private int partitionedSends;

  /** {@code outer} is the buffer of the communicator's session, or else that of the process. */
  public PointToPoint(CommunicatorState comm, BufferedSends outer) {
    this(comm, comm.context(), outer.nested());
  }

  private PointToPoint(
      CommunicatorState comm, CommunicatorContext context, BufferedSends bufferedSends) {
    this.comm = comm;
    this.bufferedSends = bufferedSends;
    this.context = context;
    this.engine = context.resources().engine();
    this.requests = context.resources().requests();
    this.checked = context.isChecked();
    this.rank = comm.rank();
    this.firstPartner = comm.firstPartner();
    this.partners = comm.partners();
  }

  /** The same calls, for the library's own messages; see {@link CommunicatorContext#internal}. */
  public PointToPoint internal() {
    return new PointToPoint(comm, context.internal(), bufferedSends);
  }

  /** The communicator's own buffer for buffered sends. */
  public BufferedSends bufferedSends() {
    return bufferedSends;
  }

  /**
   * What native code needs in order to exchange messages with one rank by itself.
   *
   * @param peer as {@link NativePeers#lend} returns it
   */
  public record NativeRoute(long peer, long sendEnvelope, long receiveEnvelope, int ownRank) {}

  /** Returns null if the rank is invalid, or its messages must be checked. The tags are 0. */
  public @Nullable NativeRoute nativeRoute(int partner) {
    if (checked || partner < 0 || partner >= partners.size()) {
      return null;
    }
    engine.poll(); // Credit may have come back, or the first frame in a ring.
    return new NativeRoute(
        engine.get(protocol -> protocol.nativePeers().lend(peer(partner))),
        context.pointToPointEnvelope(firstPartner + partner, 0),
        receiveEnvelope(partner, 0),
        rank);
  }

  /** Starts a send. A synchronous one completes only once a receive has matched it. */
  public Operation startSend(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, boolean synchronous) {
    Memory memory = Arguments.source(buffer, countToCheck(count, dest), type);
    checkDestination(dest, tag);
    return postSend(memory, count * type.bytes(), type, dest, tag, synchronous);
  }

  /**
   * Checks a send, and returns a function that starts it. A persistent request calls that many
   * times.
   */
  public Supplier<Operation> prepareSend(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, SendMode mode) {
    Memory memory = Arguments.source(buffer, countToCheck(count, dest), type);
    checkDestination(dest, tag);
    long bytes = count * type.bytes();
    if (mode != SendMode.BUFFERED || dest == PROC_NULL) {
      return () -> postSend(memory, bytes, type, dest, tag, mode == SendMode.SYNCHRONOUS);
    }
    return () -> {
      bufferedSends.send(memory, bytes, copy -> postSend(copy, bytes, type, dest, tag, false));
      return Operation.DONE;
    };
  }

  public Operation startReceive(
      @Nullable Memory buffer, long count, Type type, int source, int tag) {
    Memory memory = Arguments.target(buffer, countToCheck(count, source), type);
    return postReceive(memory, count * type.bytes(), type, source, receiveEnvelope(source, tag));
  }

  /** As {@link #prepareSend}, for a receive. */
  public Supplier<Operation> prepareReceive(
      @Nullable Memory buffer, long count, Type type, int source, int tag) {
    Memory memory = Arguments.target(buffer, countToCheck(count, source), type);
    long envelope = receiveEnvelope(source, tag);
    return () -> postReceive(memory, count * type.bytes(), type, source, envelope);
  }

  public void send(
      @Nullable Memory buffer, long count, Type type, int dest, int tag, boolean synchronous) {
    awaitSend(startSend(buffer, count, type, dest, tag, synchronous));
  }

  private void awaitSend(Operation send) {
    if (!(send instanceof Operation.Completed)) {
      requests.await(send);
    }
  }

  public <S> S receive(
      @Nullable Memory buffer,
      long count,
      Type type,
      int source,
      int tag,
      StatusFactory<S> statusFactory) {
    Memory memory = Arguments.target(buffer, countToCheck(count, source), type);
    return receive(
        memory, count * type.bytes(), type, source, receiveEnvelope(source, tag), statusFactory);
  }

  private <S> S receive(
      Memory memory,
      long bytes,
      Type type,
      int source,
      long envelope,
      StatusFactory<S> statusFactory) {
    S status =
        source < 0 || checked
            ? null
            : engine.receiveDirectly(
                partners.peer(source), envelope, source, memory, bytes, statusFactory);
    return status != null
        ? status
        : requests.await(postReceive(memory, bytes, type, source, envelope), statusFactory);
  }

  /** Receives while a send is under way, as its peer may not receive before it has sent. */
  private <S> S receiveBeside(
      Operation send,
      Memory memory,
      long bytes,
      Type type,
      int source,
      long envelope,
      StatusFactory<S> statusFactory) {
    if (send instanceof Operation.Completed) {
      return receive(memory, bytes, type, source, envelope, statusFactory);
    }
    Operation receive = postReceive(memory, bytes, type, source, envelope);
    requests.await(send);
    return requests.await(receive, statusFactory);
  }

  /**
   * {@code MPI_Sendrecv}. Nothing is started unless all arguments are valid. If the buffers
   * overlap, the message is what the send buffer held before the call.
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
    long envelope = receiveEnvelope(source, tag);
    Memory message = Arguments.source(sendBuffer, sendCount, sendType);
    checkDestination(dest, sendTag);
    long sendBytes = sendCount * sendType.bytes();
    long bytes = count * type.bytes();
    try (MessageCopy copy =
        message.mayOverlap(sendBytes, memory, bytes) ? new MessageCopy(message, sendBytes) : null) {
      Operation send =
          postSend(
              copy == null ? message : copy.memory(), sendBytes, sendType, dest, sendTag, false);
      return receiveBeside(send, memory, bytes, type, source, envelope, statusFactory);
    }
  }

  /** {@code MPI_Sendrecv_replace}: sends a copy of a buffer, and receives into the buffer. */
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
    long envelope = receiveEnvelope(source, tag);
    long bytes = count * type.bytes();
    try (MessageCopy copy = new MessageCopy(memory, bytes)) {
      Operation send = postSend(copy.memory(), bytes, type, dest, sendTag, false);
      return receiveBeside(send, memory, bytes, type, source, envelope, statusFactory);
    }
  }

  /** {@code MPI_Isendrecv}. It treats its arguments as {@link #sendReceive} does. */
  public Operation startSendReceive(
      @Nullable Memory sendBuffer,
      long sendCount,
      Type sendType,
      int dest,
      int sendTag,
      @Nullable Memory buffer,
      long count,
      Type type,
      int source,
      int tag) {
    Memory memory = Arguments.target(buffer, count, type);
    Memory message = Arguments.source(sendBuffer, sendCount, sendType);
    long sendBytes = sendCount * sendType.bytes();
    long bytes = count * type.bytes();
    checkDestination(dest, sendTag);
    long envelope = receiveEnvelope(source, tag);
    return SendReceive.start(
        engine,
        message,
        message.mayOverlap(sendBytes, memory, bytes) ? new MessageCopy(message, sendBytes) : null,
        from -> postSend(from, sendBytes, sendType, dest, sendTag, false),
        () -> postReceive(memory, bytes, type, source, envelope));
  }

  /** {@code MPI_Isendrecv_replace}: see {@link #sendReceiveReplace}. */
  public Operation startSendReceiveReplace(
      @Nullable Memory buffer, long count, Type type, int dest, int sendTag, int source, int tag) {
    Memory memory = Arguments.target(buffer, count, type);
    long bytes = count * type.bytes();
    checkDestination(dest, sendTag);
    long envelope = receiveEnvelope(source, tag);
    return SendReceive.start(
        engine,
        memory,
        new MessageCopy(memory, bytes),
        from -> postSend(from, bytes, type, dest, sendTag, false),
        () -> postReceive(memory, bytes, type, source, envelope));
  }

  /**
   * {@code MPI_Psend_init}. The function that it returns starts the send, and {@link
   * PartitionedSend#of} finds the send behind a request.
   *
   * @param count the elements in each partition
   */
  public Supplier<Operation> preparePartitionedSend(
      @Nullable Memory buffer, int partitions, long count, Type type, int dest, int tag) {
    long elements = PartitionedBuffer.elements(partitions, count);
    Memory memory = Arguments.source(buffer, countToCheck(elements, dest), type);
    checkDestination(dest, tag);
    int number = engine.get(_ -> partitionedSends++ & Integer.MAX_VALUE);
    return PartitionedSend.create(
        comm, new PartitionedBuffer(memory, partitions, count, type), dest, tag, number);
  }

  /** {@code MPI_Precv_init}: see {@link #preparePartitionedSend} and {@link PartitionedReceive}. */
  public Supplier<Operation> preparePartitionedReceive(
      @Nullable Memory buffer, int partitions, long count, Type type, int source, int tag) {
    long elements = PartitionedBuffer.elements(partitions, count);
    Memory memory = Arguments.target(buffer, countToCheck(elements, source), type);
    checkSource(source, tag);
    return PartitionedReceive.create(
        comm, new PartitionedBuffer(memory, partitions, count, type), source, tag);
  }

  /** {@code MPI_Iprobe}: the status of the message that a receive would match now, or null. */
  public <S> @Nullable S tryProbe(int source, int tag, StatusFactory<S> statusFactory) {
    long envelope = receiveEnvelope(source, tag);
    if (source == PROC_NULL) {
      return statusFactory.of(PROC_NULL, ANY_TAG, 0);
    }
    engine.poll();
    return engine.peek(envelope, source, statusFactory);
  }

  /** {@code MPI_Probe}: waits for a message that a receive would match, and returns its status. */
  public <S> S probe(int source, int tag, StatusFactory<S> statusFactory) {
    S status = tryProbe(source, tag, statusFactory);
    while (status == null) { // another thread may receive it first
      engine.await(
          engine.messageAvailable(partners, peer(source), receiveEnvelope(source, tag), source));
      status = tryProbe(source, tag, statusFactory);
    }
    return status;
  }

  /** {@code MPI_Improbe}: takes the message that a receive would match now, or returns null. */
  public @Nullable MatchedMessage tryMatchingProbe(int source, int tag) {
    long envelope = receiveEnvelope(source, tag);
    if (source == PROC_NULL) {
      return new MatchedMessage(context.resources(), null);
    }
    engine.poll();
    UnexpectedMessage message =
        engine.<@Nullable UnexpectedMessage>get(protocol -> protocol.claim(envelope, source));
    return message == null ? null : new MatchedMessage(context.resources(), message);
  }

  /** {@code MPI_Mprobe}: waits for a message that a receive would match, and takes it. */
  public MatchedMessage matchingProbe(int source, int tag) {
    MatchedMessage message = tryMatchingProbe(source, tag);
    while (message == null) {
      engine.await(
          engine.messageAvailable(partners, peer(source), receiveEnvelope(source, tag), source));
      message = tryMatchingProbe(source, tag);
    }
    return message;
  }

  private Operation postSend(
      Memory memory, long bytes, Type type, int dest, int tag, boolean synchronous) {
    if (dest == PROC_NULL) {
      return WITH_PROC_NULL;
    }
    int peer = peer(dest);
    long envelope = context.pointToPointEnvelope(firstPartner + dest, tag);
    byte[] note = checked ? describeSend(type, bytes) : null;
    return engine.send(note, peer, envelope, rank, memory, bytes, synchronous);
  }

  private byte[] describeSend(Type type, long bytes) {
    DataDescription data = DataDescription.of(type, bytes);
    return CallDescription.of(context.callSite(), "send", CallDescription.NO_ROOT, null, data)
        .encode();
  }

  private Operation postReceive(Memory memory, long bytes, Type type, int source, long envelope) {
    if (source == PROC_NULL) {
      return WITH_PROC_NULL;
    }
    Transfer receive = engine.receive(partners, peer(source), envelope, source, memory, bytes);
    return checked ? new CheckedReceive(receive, type, bytes, context.callSite()) : receive;
  }

  /**
   * The count to check a buffer against. For PROC_NULL the buffer may be empty, as at the edge of a
   * grid.
   */
  private static long countToCheck(long count, int partner) {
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

  private void checkSource(int source, int tag) {
    Arguments.tag(tag, true);
    if (source != ANY_SOURCE && source != PROC_NULL) {
      Arguments.rank(ErrorClass.RANK, "source", source, partners.size());
    }
  }

  /** Checks what a receive asks for, and returns its envelope. */
  private long receiveEnvelope(int source, int tag) {
    checkSource(source, tag);
    return context.pointToPointEnvelope(context.rank(), tag);
  }
}
