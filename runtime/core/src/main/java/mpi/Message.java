package mpi;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.MatchedMessage;
import dev.muster.pointtopoint.PointToPoint;
import java.nio.Buffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A message that a probe has set aside, so that no other thread's receive can take it. */
public final class Message {
  private @Nullable MatchedMessage claim;
  private Errhandler errhandler = Errhandler.RETURN;

  /** A null message, for a probe to fill. */
  public Message() {}

  /** Whether it holds no message. */
  public boolean isNull() {
    return claim == null;
  }

  /** Whether it holds the empty message from {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return claim != null && claim.isFromProcNull();
  }

  /** Waits for a message that a receive would match, takes it and describes it. */
  public Status mProbe(int source, int tag, Comm comm) {
    return requireNonNull(probe(comm, calls -> calls.matchingProbe(source, tag)));
  }

  /** As {@link #mProbe}, but returns null at once if there is no such message. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) {
    return probe(comm, calls -> calls.tryMatchingProbe(source, tag));
  }

  /** Receives the message, and becomes null. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) {
    return imRecv(buf, count, type).waitStatus();
  }

  /** Starts an {@link #mRecv}. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) {
    return errhandler.get(
        () -> {
          if (claim == null) {
            throw new CallException(ErrorClass.REQUEST, "the message is null; probe for one first");
          }
          Operation receive = claim.startReceive(Buffers.of(buf), count, Datatype.core(type));
          claim = null;
          return new Request(receive, errhandler);
        });
  }

  /** As {@link #imRecv(Object, int, Datatype)}. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) {
    return imRecv((Object) buf, count, type);
  }

  private @Nullable Status probe(
      @Nullable Comm comm, Function<PointToPoint, @Nullable MatchedMessage> probing) {
    errhandler = comm == null ? Errhandler.RETURN : comm.errhandler;
    return errhandler.<@Nullable Status>get(
        () -> {
          if (claim != null && !claim.isFromProcNull()) {
            throw new CallException(
                ErrorClass.REQUEST,
                "this Message still holds one, which would be lost; receive it first");
          }
          claim = probing.apply(Comm.core("comm", comm).pointToPoint());
          return claim == null ? null : claim.status(Status.RECEIPT);
        });
  }
}
