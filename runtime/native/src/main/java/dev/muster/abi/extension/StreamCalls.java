package dev.muster.abi.extension;

import static dev.muster.abi.constant.Constants.MPIX_STREAM_NULL;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.communicator.CommCalls;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.info.Info;
import dev.muster.abi.request.StatusPointer;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** The calls on streams, and on the communicators that have them. */
public final class StreamCalls {
  private static final Set<String> GPU_STREAMS = Set.of("cudaStream_t", "hipStream_t");

  /** A communicator with n streams on a rank takes n * n of the core's. */
  private static final int MAX_STREAMS = 64;

  /**
   * A message matches only a receive that names the same two streams. So a multiplex communicator
   * has a duplicate for each pair, by the index of the source's stream and of the destination's.
   */
  private static final Map<Comm, Communicator[][]> PAIRS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private StreamCalls() {}

  public static int streamCreate(Info info) {
    if (GPU_STREAMS.contains(info.hints().getOrDefault("type", ""))) {
      throw MissingCalls.missing("it has no GPU streams. Leave out the key \"type\"");
    }
    return Stream.HANDLES.export(new Stream());
  }

  public static void streamFree(IntegerPointer handle) {
    ProgressCalls.stopProgressThread(Stream.HANDLES.getToFree(handle).handle());
    Stream.HANDLES.free(handle);
  }

  public static Comm streamCommCreate(Comm comm, int stream) {
    return withStreams(comm, stream);
  }

  public static Comm streamCommCreateMultiplex(Comm comm, int count, IntegerPointer streams) {
    Communicator parent = comm.intra();
    int[] own = count == 0 ? new int[] {MPIX_STREAM_NULL} : streams.ints(count);
    int[] most = {own.length};
    Memory inPlace = Memory.wrap(most);
    var _ = parent.collectives().allReduce(inPlace, inPlace, 1, Primitive.INT, PredefinedOp.MAX);
    if (most[0] > MAX_STREAMS) {
      throw new CallException(
          ErrorClass.COUNT, "a rank gave " + most[0] + " streams, and the limit is " + MAX_STREAMS);
    }
    Comm created = withStreams(comm, own);
    Communicator[][] pairs = new Communicator[most[0]][most[0]];
    for (int i = 0; i < most[0] * most[0]; i++) {
      pairs[i / most[0]][i % most[0]] =
          i == 0 ? created.core() : CommunicatorConstructors.dup(parent);
    }
    PAIRS.put(created, pairs);
    return created;
  }

  private static Comm withStreams(Comm comm, int... handles) {
    List<Integer> streams =
        Arrays.stream(handles).mapToObj(handle -> Stream.HANDLES.get(handle).handle()).toList();
    Comm created = CommCalls.commDupWithInfo(comm, Info.of(Map.of()));
    created.setStreams(streams);
    return created;
  }

  public static int commGetStream(Comm comm, int index) {
    List<Integer> streams = comm.streams();
    return index >= 0 && index < streams.size() ? streams.get(index) : MPIX_STREAM_NULL;
  }

  public static void streamSend(
      long buf, long count, Datatype type, int dest, int tag, Comm comm, int from, int to) {
    between(comm, from, to).send(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  public static Operation streamIsend(
      long buf, long count, Datatype type, int dest, int tag, Comm comm, int from, int to) {
    return between(comm, from, to).startSend(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  public static void streamRecv(
      long buf,
      long count,
      Datatype type,
      int source,
      int tag,
      Comm comm,
      int from,
      int to,
      StatusPointer status) {
    between(comm, from, to).receive(Buffers.at(buf), count, type.core, source, tag, status);
  }

  public static Operation streamIrecv(
      long buf, long count, Datatype type, int source, int tag, Comm comm, int from, int to) {
    return between(comm, from, to).startReceive(Buffers.at(buf), count, type.core, source, tag);
  }

  private static PointToPoint between(Comm comm, int from, int to) {
    if (from == 0 && to == 0) {
      return comm.core().pointToPoint();
    }
    Communicator[][] pairs = PAIRS.get(comm);
    if (pairs == null) {
      throw new CallException(
          ErrorClass.COMM,
          "only a communicator that MPIX_Stream_comm_create_multiplex itself has returned takes a"
              + " stream index other than 0");
    }
    if (Math.min(from, to) < 0 || Math.max(from, to) >= pairs.length) {
      throw new CallException(
          ErrorClass.ARG,
          "the stream indices %d and %d are not both from 0 to %d"
              .formatted(from, to, pairs.length - 1));
    }
    return pairs[from][to].pointToPoint();
  }
}
