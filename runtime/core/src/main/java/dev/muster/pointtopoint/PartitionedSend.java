package dev.muster.pointtopoint;

import dev.muster.check.CallDescription;
import dev.muster.check.DataDescription;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.CommunicatorState;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.request.RequestState;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The send of a partitioned message, which is also the operation of each of its starts.
 *
 * <p>When it is made it sends an <em>offer</em> under the program's tag, with its number and the
 * size of its partitions. Receives take offers in the order in which they were made, and that
 * matches the two for good. Each run of partitions that becomes ready then leaves at once, as two
 * messages under the send's number: a header that says which partitions they are, and their bytes.
 * Messages never overtake each other, so the receiver can tell the starts apart by counting.
 */
public final class PartitionedSend extends Task implements Supplier<Operation> {
  // The longs of an offer.
  static final int NUMBER = 0;
  static final int PARTITIONS = 1;
  static final int PARTITION_BYTES = 2;
  static final int OFFER_LONGS = 3;

  // The ints of a header.
  static final int FIRST = 0;
  static final int COUNT = 1;
  static final int HEADER_INTS = 2;

  private final Engine engine;
  private final PartitionedBuffer buffer;
  private final boolean toProcNull;
  private final int rank;
  private final int peer;
  private final int tag;
  private final long envelope;

  // The engine's guard protects the rest.
  private final ArrayDeque<Transfer> sends = new ArrayDeque<>();
  private final BitSet ready = new BitSet();
  private int notReady;
  private @Nullable CallException error;

  private PartitionedSend(
      CommunicatorState comm, PartitionedBuffer buffer, int dest, int tag, int number) {
    this.engine = comm.context().resources().engine();
    this.buffer = buffer;
    this.toProcNull = dest == SpecialRanks.PROC_NULL;
    this.rank = comm.rank();
    this.peer = toProcNull ? dest : comm.partners().peer(dest);
    this.tag = tag;
    this.envelope =
        toProcNull ? 0 : comm.context().partitionEnvelope(comm.firstPartner() + dest, number);
  }

  static Supplier<Operation> create(
      CommunicatorState comm, PartitionedBuffer buffer, int dest, int tag, int number) {
    PartitionedSend send = new PartitionedSend(comm, buffer, dest, tag, number);
    if (!send.toProcNull) {
      send.offer(comm.context(), comm.firstPartner() + dest, number);
    }
    send.engine.start(send);
    return send;
  }

  private void offer(CommunicatorContext context, int receiver, int number) {
    long[] offer = new long[OFFER_LONGS];
    offer[NUMBER] = number;
    offer[PARTITIONS] = buffer.partitions();
    offer[PARTITION_BYTES] = buffer.partitionBytes();
    byte[] note =
        context.isChecked()
            ? CallDescription.of(
                    context.callSite(),
                    "send",
                    CallDescription.NO_ROOT,
                    null,
                    DataDescription.of(buffer.type(), buffer.bytes()))
                .encode()
            : null;
    engine.run(
        protocol -> {
          if (note != null) {
            protocol.annotate(peer, note);
          }
          Memory memory = Memory.wrap(offer);
          send(protocol, context.partitionedEnvelope(receiver, tag), memory, 0, memory.size());
        });
  }

  /** Returns the send behind a request, which must be active. */
  public static PartitionedSend of(RequestState request) {
    if (!(request.starter() instanceof PartitionedSend send)) {
      throw new CallException(ErrorClass.REQUEST, "the request is not that of a partitioned send");
    }
    if (request.operation() == null) {
      throw new CallException(ErrorClass.REQUEST, "the request is not active; start it first");
    }
    return send;
  }

  /** Starts the send, with no partition ready. */
  @Override
  public Operation get() {
    engine.run(
        _ -> {
          ready.clear();
          notReady = buffer.partitions();
          error = null;
        });
    return this;
  }

  /** {@code MPI_Pready_range}, which includes both ends. */
  public void markReady(int first, int last) {
    buffer.check(first);
    buffer.check(last);
    if (first > last) {
      throw new CallException(
          ErrorClass.OTHER, "the range of partitions " + first + " to " + last + " is empty");
    }
    markRuns(new int[] {first, last + 1}, 2);
  }

  /** {@code MPI_Pready_list}. No partition is sent unless all of them are valid. */
  public void markReady(int[] partitions) {
    int[] sorted = partitions.clone();
    Arrays.sort(sorted);
    int[] bounds = new int[2 * sorted.length];
    int length = 0;
    for (int partition : sorted) {
      buffer.check(partition);
      if (length > 0 && bounds[length - 1] > partition) {
        throw markedTwice(partition);
      }
      if (length == 0 || bounds[length - 1] < partition) {
        bounds[length] = partition;
        length += 2;
      }
      bounds[length - 1] = partition + 1;
    }
    markRuns(bounds, length);
  }

  /** Each run has two of the {@code length} bounds: its first partition, and the one after it. */
  private void markRuns(int[] bounds, int length) {
    engine.run(
        protocol -> {
          for (int i = 0; i < length; i += 2) {
            BitSet marked = ready.get(bounds[i], bounds[i + 1]);
            if (!marked.isEmpty()) {
              throw markedTwice(bounds[i] + marked.nextSetBit(0));
            }
          }
          for (int i = 0; i < length; i += 2) {
            sendRun(protocol, bounds[i], bounds[i + 1] - bounds[i]);
          }
          advance(protocol);
        });
    engine.poll(); // a long partition moves only once the receiver's answer has been seen
  }

  private static CallException markedTwice(int partition) {
    return new CallException(
        ErrorClass.OTHER, "partition " + partition + " has been marked ready already");
  }

  private void sendRun(Protocol protocol, int first, int count) {
    ready.set(first, first + count);
    notReady -= count;
    if (!toProcNull) {
      int[] header = new int[HEADER_INTS];
      header[FIRST] = first;
      header[COUNT] = count;
      long each = buffer.partitionBytes();
      send(protocol, envelope, Memory.wrap(header), 0, Integer.BYTES * HEADER_INTS);
      send(protocol, envelope, buffer.memory(), first * each, count * each);
    }
  }

  private void send(Protocol protocol, long under, Memory memory, long offset, long bytes) {
    if (!protocol.sendAtOnce(peer, under, rank, memory, offset, bytes)) {
      sends.addLast(protocol.send(peer, under, rank, memory, offset, bytes, false));
    }
  }

  @Override
  protected void advance(Protocol protocol) {
    while (!sends.isEmpty() && isDone(sends.getFirst())) {
      Transfer sent = sends.removeFirst();
      error = error == null ? sent.error() : error;
      sent.release();
    }
  }

  @Override
  public boolean isMet() {
    return notReady == 0 && sends.isEmpty();
  }

  @Override
  public void describe(WaitDescription description) {
    if (!isMet()) {
      description.setOperation(
          notReady == 0
              ? "partitioned send"
              : "partitioned send whose partition " + ready.nextClearBit(0) + " is not ready");
    }
    if (!isMet() && !toProcNull) {
      description.add(true, peer, Envelope.of(0, tag));
    }
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return sends.isEmpty() ? FinalizeQuery.NOBODY : sends.getFirst().blockedBy(query);
  }

  @Override
  public @Nullable CallException error() {
    return error;
  }

  @Override
  public void cancel() {
    throw new CallException(ErrorClass.REQUEST, "a partitioned send cannot be cancelled");
  }
}
