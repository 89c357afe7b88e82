package mpi;

import static dev.muster.context.CollectiveMode.PERSISTENT;
import static mpi.CollectiveArguments.even;
import static mpi.CollectiveArguments.inPlaceIfSame;
import static mpi.CollectiveArguments.isInPlace;
import static mpi.CollectiveArguments.isRoot;
import static mpi.CollectiveArguments.typed;
import static mpi.CollectiveArguments.varying;

import dev.muster.collective.call.Collectives;
import dev.muster.collective.call.Exchanges;
import dev.muster.collective.schedule.PersistentCollective;
import dev.muster.engine.operation.Operation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of a communicator in their persistent form, which {@link Comm#persistent}
 * returns.
 *
 * <p>Each method is collective. It checks its arguments, plans the collective and returns a request
 * that is not active. Every {@link Prequest#start} then uses what the buffers hold at that time.
 * The ranks may start their requests in different orders.
 */
public final class PersistentCollectives {
  private final Comm comm;

  PersistentCollectives(Comm comm) {
    this.comm = comm;
  }

  /** Prepares {@link Comm#barrier()}. */
  public Prequest barrier() {
    return prepare(() -> collectives().barrier());
  }

  /** Prepares {@link Comm#bcast(Object, int, Datatype, int)}. */
  public Prequest bcast(@Nullable Object buf, int count, Datatype type, int root) {
    return prepare(
        () ->
            collectives()
                .broadcast(
                    root == MPI.PROC_NULL ? null : Buffers.of(buf),
                    count,
                    Datatype.core(type),
                    root));
  }

  /** Prepares {@link Comm#reduce(Object, Object, int, Datatype, Op, int)}. */
  public Prequest reduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      Datatype type,
      Op op,
      int root) {
    return prepare(
        () ->
            CollectiveArguments.reduce(
                comm.core(), PERSISTENT, sendbuf, recvbuf, count, type, op, root));
  }

  /** Prepares {@link Comm#reduce(Object, int, Datatype, Op, int)}. */
  public Prequest reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) {
    return reduce(buf, buf, count, type, op, root);
  }

  /** Prepares {@link Comm#allReduce(Object, Object, int, Datatype, Op)}. */
  public Prequest allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return prepare(
        () ->
            CollectiveArguments.allReduce(
                comm.core(), PERSISTENT, sendbuf, recvbuf, count, type, op));
  }

  /** Prepares {@link Comm#allReduce(Object, int, Datatype, Op)}. */
  public Prequest allReduce(@Nullable Object buf, int count, Datatype type, Op op) {
    return allReduce(buf, buf, count, type, op);
  }

  /** Prepares {@link Comm#reduceScatter(Object, Object, int[], Datatype, Op)}. */
  public Prequest reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
    return prepare(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    collectives()
                        .reduceScatter(send, recv, recvcounts, Datatype.core(type), Op.core(op))));
  }

  /** Prepares {@link Comm#reduceScatter(Object, int[], Datatype, Op)}. */
  public Prequest reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
    return reduceScatter(buf, buf, recvcounts, type, op);
  }

  /** Prepares {@link Comm#reduceScatterBlock(Object, Object, int, Datatype, Op)}. */
  public Prequest reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
    return prepare(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    collectives()
                        .reduceScatterBlock(
                            send, recv, recvcount, Datatype.core(type), Op.core(op))));
  }

  /** Prepares {@link Comm#reduceScatterBlock(Object, int, Datatype, Op)}. */
  public Prequest reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) {
    return reduceScatterBlock(buf, buf, recvcount, type, op);
  }

  /** Prepares {@link Intracomm#scan(Object, Object, int, Datatype, Op)}. */
  public Prequest scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return prepare(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    collectives()
                        .scan(send, recv, count, Datatype.core(type), Op.core(op), false)));
  }

  /** Prepares {@link Intracomm#scan(Object, int, Datatype, Op)}. */
  public Prequest scan(@Nullable Object buf, int count, Datatype type, Op op) {
    return scan(buf, buf, count, type, op);
  }

  /** Prepares {@link Intracomm#exScan(Object, Object, int, Datatype, Op)}. */
  public Prequest exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return prepare(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    collectives().scan(send, recv, count, Datatype.core(type), Op.core(op), true)));
  }

  /** Prepares {@link Intracomm#exScan(Object, int, Datatype, Op)}. */
  public Prequest exScan(@Nullable Object buf, int count, Datatype type, Op op) {
    return exScan(buf, buf, count, type, op);
  }

  /** Prepares {@link Comm#gather(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Prequest gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return prepare(
        () ->
            exchanges()
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /** Prepares {@link Comm#gather(Object, int, Datatype, int)}. */
  public Prequest gather(@Nullable Object buf, int count, Datatype type, int root) {
    return prepare(
        () ->
            exchanges()
                .gather(
                    isRoot(comm.core(), root) ? null : even(buf, count, type),
                    even(buf, count, type),
                    root,
                    true));
  }

  /** Prepares {@link Comm#gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)}. */
  public Prequest gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype,
      int root) {
    return prepare(
        () ->
            exchanges()
                .gather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype),
                    root,
                    false));
  }

  /** Prepares {@link Comm#gatherv(Object, int[], int[], Datatype, int)}. */
  public Prequest gatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] rdispls, Datatype recvtype, int root) {
    return prepare(
        () ->
            exchanges().gather(null, varying(recvbuf, recvcount, rdispls, recvtype), root, false));
  }

  /** Prepares {@link Comm#gatherv(Object, int, Datatype, int)}. */
  public Prequest gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
    return prepare(() -> exchanges().gather(even(sendbuf, sendcount, sendtype), null, root, false));
  }

  /** Prepares {@link Comm#scatter(Object, int, Datatype, Object, int, Datatype, int)}. */
  public Prequest scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return prepare(
        () ->
            exchanges()
                .scatter(
                    even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    true));
  }

  /** Prepares {@link Comm#scatter(Object, int, Datatype, int)}. */
  public Prequest scatter(@Nullable Object buf, int count, Datatype type, int root) {
    return prepare(
        () ->
            exchanges()
                .scatter(
                    even(buf, count, type),
                    isRoot(comm.core(), root) ? null : even(buf, count, type),
                    root,
                    true));
  }

  /** Prepares {@link Comm#scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)}. */
  public Prequest scatterv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root) {
    return prepare(
        () ->
            exchanges()
                .scatter(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    even(recvbuf, recvcount, recvtype),
                    root,
                    false));
  }

  /** Prepares {@link Comm#scatterv(Object, int[], int[], Datatype, int)}. */
  public Prequest scatterv(
      @Nullable Object sendbuf, int[] sendcount, int[] sdispls, Datatype sendtype, int root) {
    return prepare(
        () ->
            exchanges().scatter(varying(sendbuf, sendcount, sdispls, sendtype), null, root, false));
  }

  /** Prepares {@link Comm#scatterv(Object, int, Datatype, int)}. */
  public Prequest scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
    return prepare(
        () -> exchanges().scatter(null, even(recvbuf, recvcount, recvtype), root, false));
  }

  /** Prepares {@link Comm#allGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Prequest allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .allGather(even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /** Prepares {@link Comm#allGather(Object, int, Datatype)}. */
  public Prequest allGather(@Nullable Object buf, int count, Datatype type) {
    return prepare(() -> exchanges().allGather(null, even(buf, count, type)));
  }

  /** Prepares {@link Comm#allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
  public Prequest allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .allGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /** Prepares {@link Comm#allGatherv(Object, int[], int[], Datatype)}. */
  public Prequest allGatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] rdispls, Datatype recvtype) {
    return prepare(
        () -> exchanges().allGather(null, varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /** Prepares {@link Comm#allToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Prequest allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .allToAll(
                    isInPlace(comm.core(), sendbuf, sendcount, sendtype, recvbuf)
                        ? null
                        : even(sendbuf, sendcount, sendtype),
                    even(recvbuf, recvcount, recvtype)));
  }

  /**
   * Prepares {@link Comm#allToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype)}.
   */
  public Prequest allToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .allToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /**
   * Prepares {@link Comm#allToAllw(Object, int[], int[], Datatype[], Object, int[], int[],
   * Datatype[])}.
   */
  public Prequest allToAllw(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype[] recvtypes) {
    return prepare(
        () ->
            exchanges()
                .allToAll(
                    typed(sendbuf, sendcount, sdispls, sendtypes),
                    typed(recvbuf, recvcount, rdispls, recvtypes)));
  }

  /** Prepares {@link Comm#neighborAllGather(Object, int, Datatype, Object, int, Datatype)}. */
  public Prequest neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /**
   * Prepares {@link Comm#neighborAllGatherv(Object, int, Datatype, Object, int[], int[],
   * Datatype)}.
   */
  public Prequest neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .neighbourAllGather(
                    even(sendbuf, sendcount, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  /** Prepares {@link Comm#neighborAllToAll(Object, int, Datatype, Object, int, Datatype)}. */
  public Prequest neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .neighbourAllToAll(
                    even(sendbuf, sendcount, sendtype), even(recvbuf, recvcount, recvtype)));
  }

  /**
   * Prepares {@link Comm#neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[],
   * Datatype)}.
   */
  public Prequest neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype) {
    return prepare(
        () ->
            exchanges()
                .neighbourAllToAll(
                    varying(sendbuf, sendcount, sdispls, sendtype),
                    varying(recvbuf, recvcount, rdispls, recvtype)));
  }

  private Prequest prepare(Supplier<Operation> call) {
    return comm.prepare(() -> PersistentCollective.of(call.get()));
  }

  private Collectives collectives() {
    return comm.core().collectives(PERSISTENT);
  }

  private Exchanges exchanges() {
    return comm.core().exchanges(PERSISTENT);
  }
}
