package mpi;

import dev.muster.check.Arguments;
import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Type;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Translates the arguments of collectives, for their blocking, nonblocking and persistent forms.
 */
final class CollectiveArguments {
  private CollectiveArguments() {}

  /**
   * Runs a reduction on two buffers. If they are the same object, the core gets the same memory
   * twice.
   */
  static Operation inPlaceIfSame(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      BiFunction<@Nullable Memory, @Nullable Memory, Operation> reduction) {
    Memory send = Buffers.of(sendbuf);
    return reduction.apply(send, Buffers.of(recvbuf, sendbuf, send));
  }

  /** Returns whether this rank is the root of a collective, also on an intercommunicator. */
  static boolean isRoot(Communicator comm, int root) {
    return root == (comm.isInter() ? MPI.ROOT : comm.rank());
  }

  static Operation reduce(
      Communicator comm,
      CollectiveMode mode,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    Memory send = Buffers.of(sendbuf);
    Memory recv = isRoot(comm, root) ? Buffers.of(recvbuf, sendbuf, send) : null;
    return comm.collectives(mode).reduce(send, recv, count, Datatype.core(type), Op.core(op), root);
  }

  static Operation allReduce(
      Communicator comm,
      CollectiveMode mode,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op) {
    Memory send = Buffers.of(sendbuf);
    Memory recv = Buffers.of(recvbuf, sendbuf, send);
    return comm.collectives(mode).allReduce(send, recv, count, Datatype.core(type), Op.core(op));
  }

  static CollectiveBuffer even(@Nullable Object buf, int count, Datatype type) {
    return CollectiveBuffer.lazy(
        () -> CollectiveBuffer.even(Buffers.of(buf), count, Datatype.core(type)));
  }

  static CollectiveBuffer varying(@Nullable Object buf, int[] counts, int[] displs, Datatype type) {
    return CollectiveBuffer.lazy(
        () -> CollectiveBuffer.varying(Buffers.of(buf), counts, displs, Datatype.core(type)));
  }

  /**
   * A call is in place if both buffers are the same object and the send count or datatype is left
   * out.
   */
  @SuppressWarnings("ReferenceEquality") // NIO buffers are "equal" if their contents are
  static boolean isInPlace(
      Communicator comm,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf) {
    return sendbuf != null
        && sendbuf == recvbuf
        && !comm.isInter()
        && (sendcount <= 0 || sendtype == null || sendtype.isNull());
  }

  static CollectiveBuffer typed(
      @Nullable Object buf, int[] counts, int[] displs, Datatype[] types) {
    Type[] cores = new Type[Arguments.given("the array of datatypes", types).length];
    Arrays.setAll(cores, i -> Datatype.core(types[i]));
    return CollectiveBuffer.typed(Buffers.of(buf), counts, displs, cores);
  }
}
