package dev.muster.pointtopoint;

import dev.muster.check.CheckedReceive;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.request.RequestState;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The receive of a partitioned message, which is also the operation of each of its starts. {@link
 * PartitionedSend} explains the messages. The two sides may cut the message differently, so it
 * counts the bytes that have arrived in each of its own partitions.
 */
public final class PartitionedReceive extends Task implements Supplier<Operation> {
  /** The receive of a run of the sender's partitions, and where that lies in the buffer. */
  private record Run(Transfer receive, long offset, long bytes) {}

  private final CommunicatorState comm;
  private final Engine engine;
  private final PartitionedBuffer buffer;
  private final long[] offer = new long[PartitionedSend.OFFER_LONGS];
  private final int[] header = new int[PartitionedSend.HEADER_INTS];

  // The engine's guard protects the rest.
  private final ArrayDeque<Run> runs = new ArrayDeque<>();
  private final long[] bytesArrived;
  private int source;
  private int tag;

  /** The receive of the offer, until that has arrived. */
  private @Nullable Transfer offerReceive;

  /** The same, with the comparison of the datatypes if {@code MUSTER_CHECK} is on. */
  private Operation checkedOffer = Operation.DONE;

  private @Nullable Transfer headerReceive;

  /** Whether it has been started, and has not had all of the message since. */
  private boolean receiving;

  /** How many of the sender's partitions the headers have named since the start. */
  private long announced;

  /** Why the send does not fit this receive, which then fails at every start. */
  private @Nullable CallException mismatch;

  private @Nullable CallException error;

  private PartitionedReceive(
      CommunicatorState comm, PartitionedBuffer buffer, int source, int tag) {
    this.comm = comm;
    this.engine = comm.context().resources().engine();
    this.buffer = buffer;
    this.bytesArrived = new long[buffer.partitions()];
    this.source = source;
    this.tag = source == SpecialRanks.PROC_NULL ? Envelope.ANY_TAG : tag;
  }

  static Supplier<Operation> create(
      CommunicatorState comm, PartitionedBuffer buffer, int source, int tag) {
    PartitionedReceive receive = new PartitionedReceive(comm, buffer, source, tag);
    if (source != SpecialRanks.PROC_NULL) {
      receive.receiveOffer(comm.context());
    }
    receive.engine.start(receive);
    return receive;
  }

  private void receiveOffer(CommunicatorContext context) {
    Memory memory = Memory.wrap(offer);
    long envelope = context.partitionedEnvelope(context.rank(), tag);
    Transfer receive =
        engine.receive(comm.partners(), peer(), envelope, source, memory, memory.size());
    offerReceive = receive;
    if (context.isChecked()) {
      checkedOffer = new CheckedReceive(receive, buffer.type(), buffer.bytes(), context.callSite());
    }
  }

  private int peer() {
    return source == Envelope.ANY_SOURCE ? source : comm.partners().peer(source);
  }

  /** Returns the receive behind a request. */
  public static PartitionedReceive of(RequestState request) {
    if (request.starter() instanceof PartitionedReceive receive) {
      return receive;
    }
    throw new CallException(ErrorClass.REQUEST, "the request is not that of a partitioned receive");
  }

  /** Starts the receive. */
  @Override
  public Operation get() {
    engine.run(
        protocol -> {
          Arrays.fill(bytesArrived, 0);
          receiving = true;
          announced = 0;
          error = null;
          advance(protocol);
        });
    return this;
  }

  /**
   * {@code MPI_Parrived}. It is true for a request that is not active. An empty partition arrives
   * with the end of the message.
   *
   * @throws CallException if the message has ended with an error, and without this partition
   */
  public boolean hasArrived(int partition) {
    buffer.check(partition);
    return engine.holds(
        () -> {
          boolean whole = bytesArrived[partition] == Math.max(1, buffer.partitionBytes());
          if (!whole && !receiving && error != null) {
            throw error;
          }
          return whole || !receiving;
        });
  }

  @Override
  protected void advance(Protocol protocol) {
    if (offerReceive != null && isDone(offerReceive)) {
      accept(offerReceive);
    }
    if (offerReceive != null || !receiving) {
      return;
    }
    while (announced < offer[PartitionedSend.PARTITIONS] && receiveHeader(protocol)) {
      receiveRun(protocol);
    }
    while (!runs.isEmpty() && isDone(runs.getFirst().receive())) {
      finish(runs.removeFirst());
    }
    if (announced == offer[PartitionedSend.PARTITIONS] && runs.isEmpty()) {
      receiving = false;
      error = mismatch == null ? error : mismatch;
    }
  }

  private void accept(Transfer receive) {
    source = receive.source();
    tag = receive.status((_, sentTag, _) -> sentTag);
    mismatch =
        bytesSent() == buffer.bytes()
            ? checkedOffer.error()
            : new CallException(
                bytesSent() > buffer.bytes() ? ErrorClass.TRUNCATE : ErrorClass.OTHER,
                ("the partitioned message from rank %d with tag %d has %d bytes, and the receive's"
                        + " partitions have %d; they must be the same size")
                    .formatted(source, tag, bytesSent(), buffer.bytes()));
    receive.release();
    offerReceive = null;
    checkedOffer = Operation.DONE;
  }

  private long bytesSent() {
    return offer[PartitionedSend.PARTITIONS] * offer[PartitionedSend.PARTITION_BYTES];
  }

  /** As in MPICH, a message that is too short is an error, and is delivered all the same. */
  private boolean isDelivered() {
    return mismatch == null || bytesSent() < buffer.bytes();
  }

  /** Returns whether the next header has arrived. */
  private boolean receiveHeader(Protocol protocol) {
    Transfer receive =
        headerReceive != null
            ? headerReceive
            : receive(protocol, Memory.wrap(header), 0, (long) Integer.BYTES * header.length);
    if (!isDone(receive)) {
      headerReceive = receive;
      return false;
    }
    headerReceive = null;
    receive.release();
    return true;
  }

  /** A message that does not fit is taken all the same, so that its sender can go on. */
  private void receiveRun(Protocol protocol) {
    long each = isDelivered() ? offer[PartitionedSend.PARTITION_BYTES] : 0;
    long offset = header[PartitionedSend.FIRST] * each;
    long bytes = header[PartitionedSend.COUNT] * each;
    announced += header[PartitionedSend.COUNT];
    runs.addLast(new Run(receive(protocol, buffer.memory(), offset, bytes), offset, bytes));
  }

  private Transfer receive(Protocol protocol, Memory memory, long offset, long bytes) {
    CommunicatorContext context = comm.context();
    long envelope = context.partitionEnvelope(context.rank(), (int) offer[PartitionedSend.NUMBER]);
    return protocol.receive(peer(), envelope, source, memory, offset, bytes);
  }

  private void finish(Run run) {
    CallException failure = run.receive().error();
    run.receive().release();
    if (failure != null) {
      error = error == null ? failure : error;
      return;
    }
    long each = buffer.partitionBytes();
    long end = run.offset() + run.bytes();
    for (long at = run.offset(); at < end; ) {
      int partition = (int) (at / each);
      long next = Math.min(end, (partition + 1) * each);
      bytesArrived[partition] += next - at;
      at = next;
    }
  }

  @Override
  public boolean isMet() {
    return !receiving;
  }

  @Override
  public void describe(WaitDescription description) {
    if (receiving) {
      description.setOperation(
          offerReceive == null
              ? "partitioned receive"
              : "partitioned receive that no send matches");
      description.add(false, peer(), Envelope.of(0, tag));
    }
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    Transfer awaited = offerReceive != null ? offerReceive : headerReceive;
    return awaited == null ? FinalizeQuery.NOBODY : awaited.blockedBy(query);
  }

  @Override
  public <S> S status(StatusFactory<S> statusFactory) {
    return statusFactory.of(source, tag, isDelivered() ? bytesSent() : 0);
  }

  @Override
  public @Nullable CallException error() {
    return error;
  }

  @Override
  public void cancel() {
    throw new CallException(ErrorClass.REQUEST, "a partitioned receive cannot be cancelled");
  }

  /** The error has been reported, and a partition of an inactive request counts as arrived. */
  @Override
  public void release() {
    error = null;
  }
}
