package mpi;

import static dev.muster.context.CollectiveMode.BLOCKING;
import static dev.muster.context.CollectiveMode.NONBLOCKING;
import static mpi.CollectiveArguments.even;
import static mpi.CollectiveArguments.inPlaceIfSame;
import static mpi.CollectiveArguments.isInPlace;
import static mpi.CollectiveArguments.isRoot;
import static mpi.CollectiveArguments.typed;
import static mpi.CollectiveArguments.varying;

import dev.muster.attribute.Attributes;
import dev.muster.attribute.CommAttribute;
import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.packing.Packing;
import dev.muster.datatype.reduction.Reducer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.info.Hints;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.pointtopoint.SendMode;
import dev.muster.rank.Rank;
import dev.muster.session.OpenSession;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.DistributedGraphTopology;
import dev.muster.topology.GraphTopology;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A communicator: a group of ranks whose messages no other communicator sees.
 *
 * <p>A buffer is a one-dimensional array of a primitive type, an NIO buffer or a {@link
 * java.lang.foreign.MemorySegment}. It is used from index 0, whatever its position and limit.
 * {@code MPI.slice} returns a buffer that starts elsewhere.
 *
 * <p>Every rank of the communicator must make a collective call, and all must make their collective
 * calls in the same order.
 *
 * <p>Every method throws {@link MPIException} for a wrong argument, unless the error handler is
 * {@link MPI#ERRORS_ARE_FATAL}.
 */
public class Comm implements Freeable, Cloneable {
  /** The type for {@link Intracomm#splitType} that groups the ranks that share memory. */
  public static final int TYPE_SHARED = 0;

  /**
   * The type that groups the ranks on one instance of the hardware in the hint {@code
   * mpi_hw_resource_type}.
   */
  public static final int TYPE_HW_GUIDED = 13;

  /** The type that groups the ranks by the largest kind of hardware that divides them. */
  public static final int TYPE_HW_UNGUIDED = 12;

  /**
   * The type that works like {@link #TYPE_HW_GUIDED}, and also takes the hint {@code
   * mpi_pset_name}.
   */
  public static final int TYPE_RESOURCE_GUIDED = 14;

  /** Finds the core of a predefined communicator, whose object exists before MPI starts. */
  private final @Nullable Function<Rank, Communicator> predefined;

  private @Nullable Communicator created;
  private boolean duplicating;

  /** The session that it stems from, or null if it stems from {@link MPI#Init}. */
  @Nullable OpenSession session;

  volatile Errhandler errhandler = Errhandler.RETURN;

  private final Attributes<Freeable, Object> attributes =
      AttributeKeys.newAttributes(AttributeKeys.COMM, this);
  private final Hints hints = new Hints();
  private volatile String name;
  private @Nullable Request duplication;

  Comm(String name, @Nullable Function<Rank, Communicator> predefined) {
    this.predefined = predefined;
    this.name = name;
  }

  Comm() {
    this("", null);
  }

  // ---- Accessors --------------------------------------------------------------------------------

  /** Returns the number of ranks in the communicator's local group. */
  public final int getSize() {
    try {
      return core().size();
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Returns this process's rank in the communicator, counted from 0. */
  public final int getRank() {
    try {
      return core().rank();
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /**
   * Compares two communicators. It returns {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link
   * MPI#SIMILAR} or {@link MPI#UNEQUAL}.
   */
  public static int compare(Comm comm1, Comm comm2) {
    return Errors.get(() -> Group.code(core("comm1", comm1).compareWith(core("comm2", comm2))));
  }

  /** Returns whether the communicator was freed, or was created without this rank as a member. */
  public final boolean isNull() {
    return predefined == null && created == null && !duplicating;
  }

  /** Returns the communicator's local group. */
  public final Group getGroup() {
    return get(() -> new Group(core().group(), session));
  }

  /** Returns whether it is an {@link Intercomm}. */
  public final boolean isInter() {
    return get(() -> core().isInter());
  }

  /**
   * Returns the kind of topology: {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or
   * {@link MPI#UNDEFINED}.
   */
  public final int getTopology() {
    return get(
        () ->
            switch (core().topology()) {
              case null -> MPI.UNDEFINED;
              case CartesianTopology _ -> MPI.CART;
              case GraphTopology _ -> MPI.GRAPH;
              case DistributedGraphTopology _ -> MPI.DIST_GRAPH;
            });
  }

  // ---- Point-to-point communication -------------------------------------------------------------

  /**
   * Sends a message, and returns once the buffer may be reused. That may be before the message is
   * received.
   */
  public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    try {
      pointToPoint().send(Buffers.of(buf), count, Datatype.core(type), dest, tag, false);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Sends a message, and returns only once a receive has matched it. */
  public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    try {
      pointToPoint().send(Buffers.of(buf), count, Datatype.core(type), dest, tag, true);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /**
   * Sends a copy of a message, and returns at once. It needs room in the buffer of {@link
   * MPI#attachBuffer}.
   */
  public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    run(
        () ->
            ThisRank.core()
                .requests()
                .await(prepareSend(buf, count, type, dest, tag, SendMode.BUFFERED).get()));
  }

  /** Sends a message whose receive is already posted. It is the same as {@link #send}. */
  public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    send(buf, count, type, dest, tag);
  }

  /**
   * Receives a message of at most {@code count} elements, and leaves the rest of the buffer
   * unchanged. A longer message fills {@code count} elements, and the call throws {@link
   * MPI#ERR_TRUNCATE}.
   */
  public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) {
    try {
      return pointToPoint()
          .receive(Buffers.of(buf), count, Datatype.core(type), source, tag, Status.RECEIPT);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Sends and receives at once, so that a ring of ranks cannot deadlock. */
  public Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag) {
    try {
      return pointToPoint()
          .sendReceive(
              Buffers.of(sendbuf),
              sendcount,
              Datatype.core(sendtype),
              dest,
              sendtag,
              Buffers.of(recvbuf),
              recvcount,
              Datatype.core(recvtype),
              source,
              recvtag,
              Status.RECEIPT);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Works like {@link #sendRecv}, with one buffer for both. */
  public Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag) {
    return get(
        () ->
            pointToPoint()
                .sendReceiveReplace(
                    Buffers.of(buf),
                    count,
                    Datatype.core(type),
                    dest,
                    sendtag,
                    source,
                    recvtag,
                    Status.RECEIPT));
  }

  /** Starts a {@link #sendRecv}. The request's status is that of the receive. */
  public Request iSendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag) {
    return start(
        () ->
            pointToPoint()
                .startSendReceive(
                    Buffers.of(sendbuf),
                    sendcount,
                    Datatype.core(sendtype),
                    dest,
                    sendtag,
                    Buffers.of(recvbuf),
                    recvcount,
                    Datatype.core(recvtype),
                    source,
                    recvtag));
  }

  /** Starts a {@link #sendRecvReplace}. */
  public Request iSendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag) {
    return start(
        () ->
            pointToPoint()
                .startSendReceiveReplace(
                    Buffers.of(buf), count, Datatype.core(type), dest, sendtag, source, recvtag));
  }

  /** Starts a {@link #send}. The buffer must not change until the request is complete. */
  public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    try {
      return new Request(
          pointToPoint().startSend(Buffers.of(buf), count, Datatype.core(type), dest, tag, false),
          errhandler);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Starts an {@link #sSend}. */
  public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return start(
        () ->
            pointToPoint().startSend(Buffers.of(buf), count, Datatype.core(type), dest, tag, true));
  }

  /** Starts a {@link #bSend}. */
  public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return start(() -> prepareSend(buf, count, type, dest, tag, SendMode.BUFFERED).get());
  }

  /** Starts an {@link #rSend}. */
  public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return iSend(buf, count, type, dest, tag);
  }

  /** Starts a {@link #recv}. */
  public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag) {
    try {
      return new Request(
          pointToPoint().startReceive(Buffers.of(buf), count, Datatype.core(type), source, tag),
          errhandler);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Prepares a {@link #send} that can be started many times. */
  public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return prepare(() -> prepareSend(buf, count, type, dest, tag, SendMode.STANDARD));
  }

  /** Prepares an {@link #sSend} that can be started many times. */
  public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return prepare(() -> prepareSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS));
  }

  /** Prepares a {@link #bSend} that can be started many times. */
  public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return prepare(() -> prepareSend(buf, count, type, dest, tag, SendMode.BUFFERED));
  }

  /** Prepares an {@link #rSend} that can be started many times. */
  public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
    return prepare(() -> prepareSend(buf, count, type, dest, tag, SendMode.STANDARD));
  }

  /** Prepares a {@link #recv} that can be started many times. */
  public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag) {
    return prepare(
        () ->
            pointToPoint()
                .prepareReceive(Buffers.of(buf), count, Datatype.core(type), source, tag));
  }

  /**
   * Prepares the send of a message that has {@code count} elements in each partition. After each
   * start, every partition must be marked {@linkplain Prequest#pReady ready}. Only a {@link
   * #pRecvInit} of the same total length matches it.
   */
  public Prequest pSendInit(
      @Nullable Object buf, int partitions, int count, Datatype type, int dest, int tag) {
    return prepare(
        () ->
            pointToPoint()
                .preparePartitionedSend(
                    Buffers.of(buf), partitions, count, Datatype.core(type), dest, tag));
  }

  /** Prepares the receive for a {@link #pSendInit}, which may have other partitions. */
  public Prequest pRecvInit(
      @Nullable Object buf, int partitions, int count, Datatype type, int source, int tag) {
    return prepare(
        () ->
            pointToPoint()
                .preparePartitionedReceive(
                    Buffers.of(buf), partitions, count, Datatype.core(type), source, tag));
  }

  /** Waits for a message that {@link #recv} would match, and describes it without receiving it. */
  public Status probe(int source, int tag) {
    try {
      return pointToPoint().probe(source, tag, Status.RECEIPT);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Works like {@link #probe}, but returns null at once if there is no such message. */
  public @Nullable Status iProbe(int source, int tag) {
    try {
      return pointToPoint().tryProbe(source, tag, Status.RECEIPT);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  // ---- The communicator's buffer for buffered sends ---------------------------------------------

  /**
   * Works like {@link MPI#attachBuffer}. This communicator's buffered sends then use no other
   * buffer.
   */
  public final void attachBuffer(byte[] buffer) {
    run(() -> SendBuffers.attach(pointToPoint().bufferedSends(), buffer));
  }

  /** Works like {@link MPI#detachBuffer}, for this communicator's buffer. */
  public final byte @Nullable [] detachBuffer() {
    return this.<byte @Nullable []>get(() -> SendBuffers.detach(pointToPoint().bufferedSends()));
  }

  /** Works like {@link MPI#flushBuffer}, for this communicator's buffer. */
  public final void flushBuffer() {
    iFlushBuffer().waitFor();
  }

  /** Starts a {@link #flushBuffer}. */
  public final Request iFlushBuffer() {
    return start(() -> pointToPoint().bufferedSends().startFlush());
  }

  // ---- Packing ----------------------------------------------------------------------------------

  /**
   * Packs data into {@code outbuf} at {@code position}, and returns the position after the data.
   */
  public int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position) {
    try {
      return Packing.pack(
          Buffers.of(inbuf), incount, Datatype.core(type), Buffers.of(outbuf), position);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Unpacks the data at {@code position}, and returns the position after the data. */
  public int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type) {
    try {
      return Packing.unpack(
          Buffers.of(inbuf), position, Buffers.of(outbuf), outcount, Datatype.core(type));
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Returns the number of bytes that {@link #pack} needs for these elements. */
  public int packSize(int incount, Datatype type) {
    return get(() -> Packing.size(incount, Datatype.core(type)));
  }

  // ---- Persistent collectives -------------------------------------------------------------------

  /** Returns the calls that prepare a collective, which can then be started many times. */
  public final PersistentCollectives persistent() {
    return new PersistentCollectives(this);
  }

  // ---- Barrier and broadcast --------------------------------------------------------------------

  /** Returns once every rank has called it. */
  public void barrier() {
    try {
      core().collectives(BLOCKING).barrier();
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Starts {@link #barrier()}. */
  public Request iBarrier() {
    return start(() -> core().collectives(NONBLOCKING).barrier());
  }

  /** Copies the root's buffer into every other rank's. */
  public void bcast(@Nullable Object buf, int count, Datatype type, int root) {
    try {
      core()
          .collectives(BLOCKING)
          .broadcast(
              root == MPI.PROC_NULL ? null : Buffers.of(buf), count, Datatype.core(type), root);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Starts {@link #bcast(Object, int, Datatype, int)}. */
  public Request iBcast(@Nullable Object buf, int count, Datatype type, int root) {
    return start(
        () ->
            core()
                .collectives(NONBLOCKING)
                .broadcast(
                    root == MPI.PROC_NULL ? null : Buffers.of(buf),
                    count,
                    Datatype.core(type),
                    root));
  }

  // ---- Reductions -------------------------------------------------------------------------------

  /**
   * Combines all ranks' vectors, element by element. The receive buffer matters only at the root.
   */
  public void reduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    try {
      CollectiveArguments.reduce(core(), BLOCKING, sendbuf, recvbuf, count, type, op, root);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Starts {@link #reduce(Object, Object, int, Datatype, Op, int)}. */
  public Request iReduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    return start(
        () ->
            CollectiveArguments.reduce(
                core(), NONBLOCKING, sendbuf, recvbuf, count, type, op, root));
  }

  /** Reduces in place: the result replaces the root's vector. */
  public void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) {
    reduce(buf, buf, count, type, op, root);
  }

  /** Starts {@link #reduce(Object, int, Datatype, Op, int)}. */
  public Request iReduce(@Nullable Object buf, int count, Datatype type, Op op, int root) {
    return iReduce(buf, buf, count, type, op, root);
  }

  /** Combines all ranks' vectors, element by element. Every rank gets the same bits. */
  public void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    try {
      CollectiveArguments.allReduce(core(), BLOCKING, sendbuf, recvbuf, count, type, op);
    } catch (CallException e) {
      throw raise(e);
    }
  }

  /** Starts {@link #allReduce(Object, Object, int, Datatype, Op)}. */
  public Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return start(
        () ->
            CollectiveArguments.allReduce(core(), NONBLOCKING, sendbuf, recvbuf, count, type, op));
  }

  /** Does an {@code allReduce} in place: the result replaces each rank's vector. */
  public void allReduce(@Nullable Object buf, int count, Datatype type, Op op) {
    allReduce(buf, buf, count, type, op);
  }

  /** Starts {@link #allReduce(Object, int, Datatype, Op)}. */
  public Request iAllReduce(@Nullable Object buf, int count, Datatype type, Op op) {
    return iAllReduce(buf, buf, count, type, op);
  }

  /**
   * Combines all ranks' vectors, and scatters the result. Rank {@code i} gets {@code recvcounts[i]}
   * elements.
   */
  public void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
    run(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(BLOCKING)
                        .reduceScatter(send, recv, recvcounts, Datatype.core(type), Op.core(op))));
  }

  /** Starts {@link #reduceScatter(Object, Object, int[], Datatype, Op)}. */
  public Request iReduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
    return start(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(NONBLOCKING)
                        .reduceScatter(send, recv, recvcounts, Datatype.core(type), Op.core(op))));
  }

  /** Reduces and scatters in place: a rank's share replaces the start of its vector. */
  public void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
    reduceScatter(buf, buf, recvcounts, type, op);
  }

  /** Starts {@link #reduceScatter(Object, int[], Datatype, Op)}. */
  public Request iReduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
    return iReduceScatter(buf, buf, recvcounts, type, op);
  }

  /** Works like {@code reduceScatter}, with one count for all ranks. */
  public void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
    run(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(BLOCKING)
                        .reduceScatterBlock(
                            send, recv, recvcount, Datatype.core(type), Op.core(op))));
  }

  /** Starts {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)}. */
  public Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
    return start(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(NONBLOCKING)
                        .reduceScatterBlock(
                            send, recv, recvcount, Datatype.core(type), Op.core(op))));
  }

  /** Works like {@code reduceScatter} in place, with one count for all ranks. */
  public void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) {
    reduceScatterBlock(buf, buf, recvcount, type, op);
  }

  /** Starts {@link #reduceScatterBlock(Object, int, Datatype, Op)}. */
  public Request iReduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) {
    return iReduceScatterBlock(buf, buf, recvcount, type, op);
  }

  /** Computes {@code inOutBuf = inBuf op inOutBuf}, element by element, without communicating. */
  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op) {
    Errors.run(
        () ->
            Reducer.reduceLocal(
                Buffers.of(inBuf), Buffers.of(inOutBuf), count, Datatype.core(type), Op.core(op)));
  }

  // ---- Gather and scatter -----------------------------------------------------------------------

  /**
   * Collects a block from each rank at the root, in order of rank. Both counts are for one block;
   * the receive arguments matter only at the root.
   */
  public void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /** Starts {@link #gather(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /**
   * Gathers in place. The root's block is already where it belongs, and the other ranks send from
   * the start of their buffers.
   */
  public void gather(@Nullable Object buf, int count, Datatype type, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .gather(
                    isRoot(core(), root) ? null : even(buf, count, type),
                    even(buf, count, type),
                    root,
                    true));
  }

  /** Starts {@link #gather(Object, int, Datatype, int)}. */
  public Request iGather(@Nullable Object buf, int count, Datatype type, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .gather(
                    isRoot(core(), root) ? null : even(buf, count, type),
                    even(buf, count, type),
                    root,
                    true));
  }

  /** Gathers blocks that have a count and a displacement each, in elements. */
  public void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype,
      int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype),
                    root,
                    false));
  }

  /** Starts {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)}. */
  public Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype,
      int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype),
                    root,
                    false));
  }

  /** Does the root's part of a {@code gatherv} in place. Its block is already where it belongs. */
  public void gatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .gather(null, varying(recvbuf, recvcount, displs, recvtype), root, false));
  }

  /** Starts {@link #gatherv(Object, int[], int[], Datatype, int)}. */
  public Request iGatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .gather(null, varying(recvbuf, recvcount, displs, recvtype), root, false));
  }

  /** Does the part of a {@code gatherv} for a rank that is not the root. */
  public void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .gather(even(sendbuf, sendcount, sendtype), null, root, false));
  }

  /** Starts {@link #gatherv(Object, int, Datatype, int)}. */
  public Request iGatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .gather(even(sendbuf, sendcount, sendtype), null, root, false));
  }

  /**
   * Sends each rank one of the root's blocks, in order of rank. Both counts are for one block. The
   * send arguments matter only at the root.
   */
  public void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .scatter(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /** Starts {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .scatter(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /**
   * Scatters in place. The root's block stays where it is, and the other ranks receive at the start
   * of their buffers.
   */
  public void scatter(@Nullable Object buf, int count, Datatype type, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .scatter(
                    even(buf, count, type),
                    isRoot(core(), root) ? null : even(buf, count, type),
                    root,
                    true));
  }

  /** Starts {@link #scatter(Object, int, Datatype, int)}. */
  public Request iScatter(@Nullable Object buf, int count, Datatype type, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .scatter(
                    even(buf, count, type),
                    isRoot(core(), root) ? null : even(buf, count, type),
                    root,
                    true));
  }

  /** Scatters blocks that have a count and a displacement each, in elements. */
  public void scatterv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .scatter(
                    varying(sendbuf, sendcount, displs, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    false));
  }

  /** Starts {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)}. */
  public Request iScatterv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .scatter(
                    varying(sendbuf, sendcount, displs, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    false));
  }

  /** Does the root's part of a {@code scatterv} in place. Its block stays where it is. */
  public void scatterv(
      @Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .scatter(varying(sendbuf, sendcount, displs, sendtype), null, root, false));
  }

  /** Starts {@link #scatterv(Object, int[], int[], Datatype, int)}. */
  public Request iScatterv(
      @Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .scatter(varying(sendbuf, sendcount, displs, sendtype), null, root, false));
  }

  /** Does the part of a {@code scatterv} for a rank that is not the root. */
  public void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .scatter(null, even(recvbuf, recvcount, recvtype), root, false));
  }

  /** Starts {@link #scatterv(Object, int, Datatype, int)}. */
  public Request iScatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .scatter(null, even(recvbuf, recvcount, recvtype), root, false));
  }

  // ---- All-gather and all-to-all ----------------------------------------------------------------

  /** Collects a block from each rank at every rank. Both counts are for one block. */
  public void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allGather(even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Starts {@link #allGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allGather(even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Does an {@code allGather} in place: each rank's block is already where it belongs. */
  public void allGather(@Nullable Object buf, int count, Datatype type) {
    run(() -> core().exchanges(BLOCKING).allGather(null, even(buf, count, type)));
  }

  /** Starts {@link #allGather(Object, int, Datatype)}. */
  public Request iAllGather(@Nullable Object buf, int count, Datatype type) {
    return start(() -> core().exchanges(NONBLOCKING).allGather(null, even(buf, count, type)));
  }

  /** Works like {@code allGather}, with a count and a displacement in elements for each block. */
  public void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype)));
  }

  /** Starts {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
  public Request iAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype)));
  }

  /** Works like {@code allGatherv}, in place: each rank's block is already where it belongs. */
  public void allGatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allGather(null, varying(recvbuf, recvcount, displs, recvtype)));
  }

  /** Starts {@link #allGatherv(Object, int[], int[], Datatype)}. */
  public Request iAllGatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allGather(null, varying(recvbuf, recvcount, displs, recvtype)));
  }

  /**
   * Sends block {@code j} of rank {@code i} to block {@code i} of rank {@code j}. Both counts are
   * for one block. If both buffers are the same object, it works in place.
   */
  public void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allToAll(
                    isInPlace(core(), sendbuf, sendcount, sendtype, recvbuf)
                        ? null
                        : even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype)));
  }

  /** Starts {@link #allToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allToAll(
                    isInPlace(core(), sendbuf, sendcount, sendtype, recvbuf)
                        ? null
                        : even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype)));
  }

  /** Works like {@code allToAll}, with a count and a displacement in elements for each block. */
  public void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /** Starts {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)}. */
  public Request iAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /**
   * Works like {@code allToAll}, with a count, a displacement in bytes and a datatype for each
   * block.
   */
  public void allToAllw(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype[] recvtypes) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .allToAll(
                    typed(sendbuf, sendcount, sdispls, sendtypes),
                    typed(recvbuf, recvcount, rdispls, recvtypes)));
  }

  /**
   * Starts {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])}.
   */
  public Request iAllToAllw(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype[] recvtypes) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .allToAll(
                    typed(sendbuf, sendcount, sdispls, sendtypes),
                    typed(recvbuf, recvcount, rdispls, recvtypes)));
  }

  // ---- Neighborhood collectives -----------------------------------------------------------------

  /**
   * Sends one block to all neighbours in the topology, and receives one from each. A grid's
   * neighbours are, for each dimension, the one before and the one after.
   */
  public void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Starts {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iNeighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /**
   * Works like {@code neighborAllGather}, with a count and a displacement for each block received.
   */
  public void neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype)));
  }

  /** Starts {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
  public Request iNeighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, displs, recvtype)));
  }

  /** Sends each neighbour in the topology a block of its own, and receives one from each. */
  public void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .neighbourAllToAll(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Starts {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .neighbourAllToAll(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Works like {@code neighborAllToAll}, with a count and a displacement for each block. */
  public void neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    run(
        () ->
            core()
                .exchanges(BLOCKING)
                .neighbourAllToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /**
   * Starts {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype)}.
   */
  public Request iNeighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return start(
        () ->
            core()
                .exchanges(NONBLOCKING)
                .neighbourAllToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  // ---- Constructors and destructors -------------------------------------------------------------

  /** Does the same as {@link #dup}. */
  @Override
  public Comm clone() {
    return dup();
  }

  /**
   * Creates a communicator with the same ranks, topology, attributes and hints. It is collective.
   */
  public Comm dup() {
    return duplicate(new Comm());
  }

  /** Starts a {@link #dup}. The result is usable once its {@link #getRequest} is complete. */
  public Comm iDup() {
    return startDuplicate(new Comm());
  }

  /** Works like {@link #dup}, with other hints. */
  public Comm dupWithInfo(Info info) {
    return duplicate(new Comm(), info);
  }

  /**
   * Returns the request of the {@link #iDup} that created this communicator, or null if none did.
   */
  public final @Nullable Request getRequest() {
    return duplication;
  }

  /**
   * Frees the communicator, which becomes null. Sends and receives that are under way still
   * complete.
   */
  @Override
  public final void free() {
    run(this::freeableCore);
    attributes.deleteAll();
    setCore(null);
  }

  /**
   * Waits until every rank has called it, and frees the communicator. Once two jobs have
   * disconnected all their common communicators, each ends or fails independently of the other.
   */
  public final void disconnect() {
    run(
        () -> {
          freeableCore().disconnect();
          attributes.deleteAll();
          setCore(null);
        });
  }

  /**
   * Joins the group of {@code localComm} to another group that makes the same call. It is
   * collective in both groups. This communicator must contain both leaders. It and {@code
   * remoteLeader} matter only at the local leader.
   */
  public final Intercomm createIntercomm(
      Comm localComm, int localLeader, int remoteLeader, int tag) {
    Comm local = get(() -> given("localComm", localComm));
    return local.derive(
        new Intercomm(),
        parent -> IntercommConstructors.create(parent, localLeader, this::core, remoteLeader, tag));
  }

  // ---- Attributes, names and hints --------------------------------------------------------------

  /** Adds hints. They are kept for {@link #getInfo}, and change nothing. */
  public final void setInfo(Info info) {
    ifValid(hints).add(Info.hints(info));
  }

  /** Returns a copy of the hints. */
  public final Info getInfo() {
    return Info.of(ifValid(hints).toMap());
  }

  /** Creates a key for {@link #setAttr}. {@link #dup} copies the attributes that have it. */
  public static int createKeyval() {
    return AttributeKeys.create(AttributeKeys.COMM);
  }

  /** Frees a key. It stays valid until the last attribute that has it is deleted. */
  public static void freeKeyval(int keyval) {
    AttributeKeys.free(AttributeKeys.COMM, keyval);
  }

  /** Attaches a value to the communicator, in this rank. */
  public final void setAttr(int keyval, @Nullable Object value) {
    run(() -> AttributeKeys.set(ifValid(attributes), keyval, value));
  }

  /**
   * Returns the attached value, or null. A predefined key such as {@link MPI#TAG_UB} has an {@link
   * Integer}.
   */
  public final @Nullable Object getAttr(int keyval) {
    return this.<@Nullable Object>get(
        () ->
            switch (keyval) {
              case MPI.TAG_UB -> valueOf(CommAttribute.TAG_UB);
              case MPI.HOST -> valueOf(CommAttribute.HOST);
              case MPI.IO -> valueOf(CommAttribute.IO);
              case MPI.WTIME_IS_GLOBAL -> valueOf(CommAttribute.WTIME_IS_GLOBAL);
              case MPI.APPNUM -> valueOf(CommAttribute.APPNUM);
              case MPI.LASTUSEDCODE -> ifValid(MPI.ERR_LASTCODE);
              case MPI.UNIVERSE_SIZE -> valueOf(CommAttribute.UNIVERSE_SIZE);
              default -> ifValid(attributes).get(keyval);
            });
  }

  /** Removes an attached value. */
  public final void deleteAttr(int keyval) {
    run(() -> ifValid(attributes).delete(keyval));
  }

  /** Names the communicator, in this rank. */
  public final void setName(String name) {
    this.name = get(() -> ifValid(Arguments.given("name", name)));
  }

  /** Returns the name, which is empty unless it was set or the communicator is predefined. */
  public final String getName() {
    return ifValid(name);
  }

  // ---- Error handling ---------------------------------------------------------------------------

  /**
   * Ends every rank, and does not return. The job exits with {@code errorcode}, or with 1 if that
   * is 0.
   */
  public final void abort(int errorcode) {
    run(ThisRank::core);
    ThisRank.WORLD_MODEL.abort(errorcode);
  }

  /** Sets the error handler. Communicators that are created from this one later inherit it. */
  public final void setErrhandler(Errhandler errhandler) {
    this.errhandler = get(() -> ifValid(Errhandler.checked(errhandler)));
  }

  /**
   * Returns the error handler. The default is {@link MPI#ERRORS_RETURN}, under which a call that
   * fails throws.
   */
  public final Errhandler getErrhandler() {
    return ifValid(errhandler);
  }

  /** Passes an error code of the program's own to the error handler. */
  public void callErrhandler(int errorCode) {
    ifValid(errhandler).call(errorCode);
  }

  // ---- Short forms, which take the count and the datatype from the array ------------------------

  /** Sends a whole array. */
  public void send(byte[] data, int dest, int tag) {
    send(data, length(data), MPI.BYTE, dest, tag);
  }

  /** Sends a whole array. */
  public void send(boolean[] data, int dest, int tag) {
    send(data, length(data), MPI.BOOLEAN, dest, tag);
  }

  /** Sends a whole array. */
  public void send(char[] data, int dest, int tag) {
    send(data, length(data), MPI.CHAR, dest, tag);
  }

  /** Sends a whole array. */
  public void send(short[] data, int dest, int tag) {
    send(data, length(data), MPI.SHORT, dest, tag);
  }

  /** Sends a whole array. */
  public void send(int[] data, int dest, int tag) {
    send(data, length(data), MPI.INT, dest, tag);
  }

  /** Sends a whole array. */
  public void send(long[] data, int dest, int tag) {
    send(data, length(data), MPI.LONG, dest, tag);
  }

  /** Sends a whole array. */
  public void send(float[] data, int dest, int tag) {
    send(data, length(data), MPI.FLOAT, dest, tag);
  }

  /** Sends a whole array. */
  public void send(double[] data, int dest, int tag) {
    send(data, length(data), MPI.DOUBLE, dest, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(byte[] data, int source, int tag) {
    return recv(data, length(data), MPI.BYTE, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(boolean[] data, int source, int tag) {
    return recv(data, length(data), MPI.BOOLEAN, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(char[] data, int source, int tag) {
    return recv(data, length(data), MPI.CHAR, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(short[] data, int source, int tag) {
    return recv(data, length(data), MPI.SHORT, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(int[] data, int source, int tag) {
    return recv(data, length(data), MPI.INT, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(long[] data, int source, int tag) {
    return recv(data, length(data), MPI.LONG, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(float[] data, int source, int tag) {
    return recv(data, length(data), MPI.FLOAT, source, tag);
  }

  /** Receives at most a whole array. */
  public Status recv(double[] data, int source, int tag) {
    return recv(data, length(data), MPI.DOUBLE, source, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(byte[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.BYTE, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(boolean[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.BOOLEAN, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(char[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.CHAR, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(short[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.SHORT, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(int[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.INT, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(long[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.LONG, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(float[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.FLOAT, dest, tag);
  }

  /** Starts sending a whole array. */
  public Request iSend(double[] data, int dest, int tag) {
    return iSend(data, length(data), MPI.DOUBLE, dest, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(byte[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.BYTE, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(boolean[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.BOOLEAN, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(char[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.CHAR, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(short[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.SHORT, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(int[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.INT, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(long[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.LONG, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(float[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.FLOAT, source, tag);
  }

  /** Starts receiving at most a whole array. */
  public Request iRecv(double[] data, int source, int tag) {
    return iRecv(data, length(data), MPI.DOUBLE, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(byte[] out, int dest, byte[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.BYTE, dest, tag, in, length(in), MPI.BYTE, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(boolean[] out, int dest, boolean[] in, int source, int tag) {
    return sendRecv(
        out, length(out), MPI.BOOLEAN, dest, tag, in, length(in), MPI.BOOLEAN, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(char[] out, int dest, char[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.CHAR, dest, tag, in, length(in), MPI.CHAR, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(short[] out, int dest, short[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.SHORT, dest, tag, in, length(in), MPI.SHORT, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(int[] out, int dest, int[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.INT, dest, tag, in, length(in), MPI.INT, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(long[] out, int dest, long[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.LONG, dest, tag, in, length(in), MPI.LONG, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(float[] out, int dest, float[] in, int source, int tag) {
    return sendRecv(out, length(out), MPI.FLOAT, dest, tag, in, length(in), MPI.FLOAT, source, tag);
  }

  /** Sends one whole array and receives another, with one tag. */
  public Status sendRecv(double[] out, int dest, double[] in, int source, int tag) {
    return sendRecv(
        out, length(out), MPI.DOUBLE, dest, tag, in, length(in), MPI.DOUBLE, source, tag);
  }

  /** Sends all bytes of a segment, which may be over 2 GiB. */
  public void send(MemorySegment data, int dest, int tag) {
    run(() -> pointToPoint().send(Buffers.of(data), bytes(data), Primitive.BYTE, dest, tag, false));
  }

  /** Receives at most a whole segment. {@link Status#getElementsX} gives a length over 2 GiB. */
  public Status recv(MemorySegment data, int source, int tag) {
    return get(
        () ->
            pointToPoint()
                .receive(
                    Buffers.of(data), bytes(data), Primitive.BYTE, source, tag, Status.RECEIPT));
  }

  /** Starts sending all bytes of a segment. */
  public Request iSend(MemorySegment data, int dest, int tag) {
    return start(
        () ->
            pointToPoint()
                .startSend(Buffers.of(data), bytes(data), Primitive.BYTE, dest, tag, false));
  }

  /** Starts receiving at most a whole segment. */
  public Request iRecv(MemorySegment data, int source, int tag) {
    return start(
        () ->
            pointToPoint()
                .startReceive(Buffers.of(data), bytes(data), Primitive.BYTE, source, tag));
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(byte[] data, int root) {
    bcast(data, length(data), MPI.BYTE, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(boolean[] data, int root) {
    bcast(data, length(data), MPI.BOOLEAN, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(char[] data, int root) {
    bcast(data, length(data), MPI.CHAR, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(short[] data, int root) {
    bcast(data, length(data), MPI.SHORT, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(int[] data, int root) {
    bcast(data, length(data), MPI.INT, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(long[] data, int root) {
    bcast(data, length(data), MPI.LONG, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(float[] data, int root) {
    bcast(data, length(data), MPI.FLOAT, root);
  }

  /** Copies the root's array into every other rank's. */
  public void bcast(double[] data, int root) {
    bcast(data, length(data), MPI.DOUBLE, root);
  }

  /** Copies all bytes of the root's segment into every other rank's. */
  public void bcast(MemorySegment data, int root) {
    run(() -> core().collectives().broadcast(Buffers.of(data), bytes(data), Primitive.BYTE, root));
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(byte[] data, Op op, int root) {
    reduce(data, length(data), MPI.BYTE, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(boolean[] data, Op op, int root) {
    reduce(data, length(data), MPI.BOOLEAN, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(char[] data, Op op, int root) {
    reduce(data, length(data), MPI.CHAR, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(short[] data, Op op, int root) {
    reduce(data, length(data), MPI.SHORT, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(int[] data, Op op, int root) {
    reduce(data, length(data), MPI.INT, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(long[] data, Op op, int root) {
    reduce(data, length(data), MPI.LONG, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(float[] data, Op op, int root) {
    reduce(data, length(data), MPI.FLOAT, op, root);
  }

  /** Combines all ranks' arrays into the root's. */
  public void reduce(double[] data, Op op, int root) {
    reduce(data, length(data), MPI.DOUBLE, op, root);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(byte[] data, Op op) {
    allReduce(data, length(data), MPI.BYTE, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(boolean[] data, Op op) {
    allReduce(data, length(data), MPI.BOOLEAN, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(char[] data, Op op) {
    allReduce(data, length(data), MPI.CHAR, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(short[] data, Op op) {
    allReduce(data, length(data), MPI.SHORT, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(int[] data, Op op) {
    allReduce(data, length(data), MPI.INT, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(long[] data, Op op) {
    allReduce(data, length(data), MPI.LONG, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(float[] data, Op op) {
    allReduce(data, length(data), MPI.FLOAT, op);
  }

  /** Combines all ranks' arrays, and replaces each with the result. */
  public void allReduce(double[] data, Op op) {
    allReduce(data, length(data), MPI.DOUBLE, op);
  }

  /** Combines all ranks' values, and returns the result. */
  public boolean allReduce(boolean value, Op op) {
    boolean[] data = {value};
    allReduce(data, op);
    return data[0];
  }

  /** Combines all ranks' values, and returns the result. */
  public int allReduce(int value, Op op) {
    int[] data = {value};
    allReduceOne(data, MPI.INT, op);
    return data[0];
  }

  /** Combines all ranks' values, and returns the result. */
  public long allReduce(long value, Op op) {
    long[] data = {value};
    allReduceOne(data, MPI.LONG, op);
    return data[0];
  }

  /** Combines all ranks' values, and returns the result. */
  public float allReduce(float value, Op op) {
    float[] data = {value};
    allReduce(data, op);
    return data[0];
  }

  /** Combines all ranks' values, and returns the result. */
  public double allReduce(double value, Op op) {
    double[] data = {value};
    allReduceOne(data, MPI.DOUBLE, op);
    return data[0];
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(byte[] block, byte @Nullable [] all, int root) {
    gather(block, length(block), MPI.BYTE, all, length(block), MPI.BYTE, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(boolean[] block, boolean @Nullable [] all, int root) {
    gather(block, length(block), MPI.BOOLEAN, all, length(block), MPI.BOOLEAN, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(char[] block, char @Nullable [] all, int root) {
    gather(block, length(block), MPI.CHAR, all, length(block), MPI.CHAR, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(short[] block, short @Nullable [] all, int root) {
    gather(block, length(block), MPI.SHORT, all, length(block), MPI.SHORT, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(int[] block, int @Nullable [] all, int root) {
    gather(block, length(block), MPI.INT, all, length(block), MPI.INT, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(long[] block, long @Nullable [] all, int root) {
    gather(block, length(block), MPI.LONG, all, length(block), MPI.LONG, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(float[] block, float @Nullable [] all, int root) {
    gather(block, length(block), MPI.FLOAT, all, length(block), MPI.FLOAT, root);
  }

  /** Collects every rank's block in {@code all}, which matters only at the root. */
  public void gather(double[] block, double @Nullable [] all, int root) {
    gather(block, length(block), MPI.DOUBLE, all, length(block), MPI.DOUBLE, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(byte @Nullable [] all, byte[] block, int root) {
    scatter(all, length(block), MPI.BYTE, block, length(block), MPI.BYTE, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(boolean @Nullable [] all, boolean[] block, int root) {
    scatter(all, length(block), MPI.BOOLEAN, block, length(block), MPI.BOOLEAN, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(char @Nullable [] all, char[] block, int root) {
    scatter(all, length(block), MPI.CHAR, block, length(block), MPI.CHAR, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(short @Nullable [] all, short[] block, int root) {
    scatter(all, length(block), MPI.SHORT, block, length(block), MPI.SHORT, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(int @Nullable [] all, int[] block, int root) {
    scatter(all, length(block), MPI.INT, block, length(block), MPI.INT, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(long @Nullable [] all, long[] block, int root) {
    scatter(all, length(block), MPI.LONG, block, length(block), MPI.LONG, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(float @Nullable [] all, float[] block, int root) {
    scatter(all, length(block), MPI.FLOAT, block, length(block), MPI.FLOAT, root);
  }

  /** Sends each rank one block of {@code all}, which matters only at the root. */
  public void scatter(double @Nullable [] all, double[] block, int root) {
    scatter(all, length(block), MPI.DOUBLE, block, length(block), MPI.DOUBLE, root);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(byte[] block, byte[] all) {
    allGather(block, length(block), MPI.BYTE, all, length(block), MPI.BYTE);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(boolean[] block, boolean[] all) {
    allGather(block, length(block), MPI.BOOLEAN, all, length(block), MPI.BOOLEAN);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(char[] block, char[] all) {
    allGather(block, length(block), MPI.CHAR, all, length(block), MPI.CHAR);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(short[] block, short[] all) {
    allGather(block, length(block), MPI.SHORT, all, length(block), MPI.SHORT);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(int[] block, int[] all) {
    allGather(block, length(block), MPI.INT, all, length(block), MPI.INT);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(long[] block, long[] all) {
    allGather(block, length(block), MPI.LONG, all, length(block), MPI.LONG);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(float[] block, float[] all) {
    allGather(block, length(block), MPI.FLOAT, all, length(block), MPI.FLOAT);
  }

  /** Collects every rank's block in every rank's {@code all}. */
  public void allGather(double[] block, double[] all) {
    allGather(block, length(block), MPI.DOUBLE, all, length(block), MPI.DOUBLE);
  }

  // ---- Overloads for NIO buffers, which classes compiled against Open MPI's binding call --------

  /** Works like {@link #iSend(Object, int, Datatype, int, int)}. */
  public Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return iSend((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #isSend(Object, int, Datatype, int, int)}. */
  public Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return isSend((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #ibSend(Object, int, Datatype, int, int)}. */
  public Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #irSend(Object, int, Datatype, int, int)}. */
  public Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return irSend((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #iRecv(Object, int, Datatype, int, int)}. */
  public Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
    return iRecv((Object) buf, count, type, source, tag);
  }

  /** Works like {@link #sendInit(Object, int, Datatype, int, int)}. */
  public Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #sSendInit(Object, int, Datatype, int, int)}. */
  public Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #bSendInit(Object, int, Datatype, int, int)}. */
  public Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #rSendInit(Object, int, Datatype, int, int)}. */
  public Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  /** Works like {@link #recvInit(Object, int, Datatype, int, int)}. */
  public Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
    return recvInit((Object) buf, count, type, source, tag);
  }

  /** Works like {@link #iBcast(Object, int, Datatype, int)}. */
  public Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root) {
    return iBcast((Object) buf, count, type, root);
  }

  /** Works like {@link #iReduce(Object, Object, int, Datatype, Op, int)}. */
  public Request iReduce(
      @Nullable Buffer sendbuf,
      @Nullable Buffer recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    return iReduce((Object) sendbuf, (Object) recvbuf, count, type, op, root);
  }

  /** Works like {@link #iReduce(Object, int, Datatype, Op, int)}. */
  public Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) {
    return iReduce((Object) buf, count, type, op, root);
  }

  /** Works like {@link #iAllReduce(Object, Object, int, Datatype, Op)}. */
  public Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
    return iAllReduce((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** Works like {@link #iAllReduce(Object, int, Datatype, Op)}. */
  public Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op) {
    return iAllReduce((Object) buf, count, type, op);
  }

  /** Works like {@link #iReduceScatter(Object, Object, int[], Datatype, Op)}. */
  public Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op) {
    return iReduceScatter((Object) sendbuf, (Object) recvbuf, recvcounts, type, op);
  }

  /** Works like {@link #iReduceScatter(Object, int[], Datatype, Op)}. */
  public Request iReduceScatter(@Nullable Buffer buf, int[] recvcounts, Datatype type, Op op) {
    return iReduceScatter((Object) buf, recvcounts, type, op);
  }

  /** Works like {@link #iReduceScatterBlock(Object, Object, int, Datatype, Op)}. */
  public Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op) {
    return iReduceScatterBlock((Object) sendbuf, (Object) recvbuf, recvcount, type, op);
  }

  /** Works like {@link #iReduceScatterBlock(Object, int, Datatype, Op)}. */
  public Request iReduceScatterBlock(@Nullable Buffer buf, int recvcount, Datatype type, Op op) {
    return iReduceScatterBlock((Object) buf, recvcount, type, op);
  }

  /** Works like {@link #iGather(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return iGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /** Works like {@link #iGather(Object, int, Datatype, int)}. */
  public Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) {
    return iGather((Object) buf, count, type, root);
  }

  /** Works like {@link #iGatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)}. */
  public Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype,
      int root) {
    return iGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype, root);
  }

  /** Works like {@link #iGatherv(Object, int[], int[], Datatype, int)}. */
  public Request iGatherv(
      @Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
    return iGatherv((Object) recvbuf, recvcount, displs, recvtype, root);
  }

  /** Works like {@link #iGatherv(Object, int, Datatype, int)}. */
  public Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) {
    return iGatherv((Object) sendbuf, sendcount, sendtype, root);
  }

  /** Works like {@link #iScatter(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return iScatter(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /** Works like {@link #iScatter(Object, int, Datatype, int)}. */
  public Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) {
    return iScatter((Object) buf, count, type, root);
  }

  /** Works like {@link #iScatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)}. */
  public Request iScatterv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] displs,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return iScatterv(
        (Object) sendbuf, sendcount, displs, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /** Works like {@link #iScatterv(Object, int[], int[], Datatype, int)}. */
  public Request iScatterv(
      @Nullable Buffer sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
    return iScatterv((Object) sendbuf, sendcount, displs, sendtype, root);
  }

  /** Works like {@link #iScatterv(Object, int, Datatype, int)}. */
  public Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) {
    return iScatterv((Object) recvbuf, recvcount, recvtype, root);
  }

  /** Works like {@link #iAllGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype) {
    return iAllGather((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** Works like {@link #iAllGather(Object, int, Datatype)}. */
  public Request iAllGather(@Nullable Buffer buf, int count, Datatype type) {
    return iAllGather((Object) buf, count, type);
  }

  /** Works like {@link #iAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
  public Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    return iAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype);
  }

  /** Works like {@link #iAllGatherv(Object, int[], int[], Datatype)}. */
  public Request iAllGatherv(
      @Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
    return iAllGatherv((Object) recvbuf, recvcount, displs, recvtype);
  }

  /** Works like {@link #iAllToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype) {
    return iAllToAll((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * Works like {@link #iAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)}.
   */
  public Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return iAllToAllv(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtype,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  /**
   * Works like {@link #iAllToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[])}.
   */
  public Request iAllToAllw(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype[] recvtypes) {
    return iAllToAllw(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtypes,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtypes);
  }

  /**
   * Works like {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[])}.
   */
  public void allToAllw(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype[] recvtypes) {
    allToAllw(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtypes,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtypes);
  }

  /** Works like {@link #iNeighborAllGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype) {
    return iNeighborAllGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * Works like {@link #iNeighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}.
   */
  public Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype) {
    return iNeighborAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, displs, recvtype);
  }

  /** Works like {@link #iNeighborAllToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype) {
    return iNeighborAllToAll(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /**
   * Works like {@link #iNeighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype)}.
   */
  public Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return iNeighborAllToAllv(
        (Object) sendbuf,
        sendcount,
        sdispls,
        sendtype,
        (Object) recvbuf,
        recvcount,
        rdispls,
        recvtype);
  }

  // ---- Shared with the other classes of the binding ---------------------------------------------

  final Communicator core() {
    Rank rank = ThisRank.core();
    if (predefined != null) {
      ThisRank.WORLD_MODEL.checkWorld();
      return predefined.apply(rank);
    }
    Communicator present = created;
    if (present == null) {
      throw new CallException(
          ErrorClass.COMM,
          duplicating
              ? "the communicator is not ready: complete the request of its iDup first"
              : "the communicator is null: it was freed, or this rank is not a member");
    }
    return present;
  }

  final void setCore(@Nullable Communicator communicator) {
    created = communicator;
    duplicating = false;
  }

  private MPIException raise(CallException error) {
    return errhandler.raise(error);
  }

  final void run(Runnable call) {
    errhandler.run(call);
  }

  final <T extends @Nullable Object> T get(Supplier<T> call) {
    return errhandler.get(call);
  }

  final Request start(Supplier<Operation> call) {
    return new Request(get(call), errhandler);
  }

  final Prequest prepare(Supplier<Supplier<Operation>> call) {
    return new Prequest(get(call), errhandler);
  }

  /** Returns the core of a communicator that the program passed as an argument. */
  static Communicator core(String name, @Nullable Comm comm) {
    return given(name, comm).core();
  }

  /**
   * Gives {@code child} the core that a constructor returns, and this communicator's error handler.
   */
  final <C extends Comm> C derive(
      C child, Function<Communicator, @Nullable Communicator> constructor) {
    run(() -> child.setCore(constructor.apply(core())));
    child.errhandler = errhandler;
    child.session = session;
    return child;
  }

  final <C extends Comm> C duplicate(C child) {
    return copyAttributesTo(derive(child, CommunicatorConstructors::dup), hints.toMap());
  }

  final <C extends Comm> C duplicate(C child, Info info) {
    Map<String, String> others = Info.hints(info);
    return copyAttributesTo(derive(child, CommunicatorConstructors::dup), others);
  }

  final <C extends Comm> C startDuplicate(C child) {
    CommunicatorConstructors.Duplication started =
        get(() -> CommunicatorConstructors.startDup(core()));
    Comm copy = child;
    copy.errhandler = errhandler;
    copy.session = session;
    copy.duplicating = true;
    copy.duplication =
        new Request(started.operation(), errhandler) {
          @Override
          void completed() {
            copy.setCore(started.result().get());
          }
        };
    return copyAttributesTo(child, hints.toMap());
  }

  // ---- Translation of arguments -----------------------------------------------------------------

  private <C extends Comm> C copyAttributesTo(C child, Map<String, String> childHints) {
    Comm copy = child;
    attributes.copyTo(copy.attributes);
    copy.hints.add(childHints);
    return child;
  }

  private int valueOf(CommAttribute attribute) {
    return ifValid(attribute).valueAt(ThisRank.core());
  }

  private Communicator freeableCore() {
    Communicator core = core();
    if (predefined != null) {
      throw new CallException(ErrorClass.COMM, "COMM_WORLD and COMM_SELF cannot be freed");
    }
    return core;
  }

  private <T> T ifValid(T value) {
    run(this::core);
    return value;
  }

  private static Comm given(String name, @Nullable Comm comm) {
    if (comm == null) {
      throw new CallException(ErrorClass.COMM, name + " is null");
    }
    return comm;
  }

  /** The array is used only once, so it is not worth a place among the recent {@link Buffers}. */
  private void allReduceOne(Object array, Datatype type, Op op) {
    try {
      Memory value = Memory.wrap(array);
      core().collectives().allReduce(value, value, 1, Datatype.core(type), Op.core(op));
    } catch (CallException e) {
      throw raise(e);
    }
  }

  private PointToPoint pointToPoint() {
    return core().pointToPoint();
  }

  private Supplier<Operation> prepareSend(
      @Nullable Object buf, int count, Datatype type, int dest, int tag, SendMode mode) {
    if (mode == SendMode.BUFFERED) {
      SendBuffers.allowShortSends(pointToPoint().bufferedSends());
    }
    return pointToPoint().prepareSend(Buffers.of(buf), count, Datatype.core(type), dest, tag, mode);
  }

  /** Returns 1 for a null array, so that the call reports the buffer as null. */
  private static int length(@Nullable Object array) {
    return array == null ? 1 : Array.getLength(array);
  }

  private static long bytes(@Nullable MemorySegment segment) {
    return segment == null ? 1 : segment.byteSize();
  }
}
