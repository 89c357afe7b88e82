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

/**
 * A message that a probe has taken out of the queue, so that no other thread's receive can match
 * it.
 */
public final class Message {
  private @Nullable MatchedMessage matched;
  private Errhandler errhandler = Errhandler.RETURN;

  /** Creates a null message, which {@link #mProbe} or {@link #imProbe} fills. */
  public Message() {}

  /** Returns whether it holds no message. */
  public boolean isNull() {
    return matched == null;
  }

  /** Returns whether it holds the empty message from {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return matched != null && matched.isFromProcNull();
  }

  /** Waits for a message that a receive would match, takes it and describes it. */
  public Status mProbe(int source, int tag, Comm comm) {
    return requireNonNull(probe(comm, calls -> calls.matchingProbe(source, tag)));
  }

  /** Works like {@link #mProbe}, but returns null at once if there is no such message. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) {
    return probe(comm, calls -> calls.tryMatchingProbe(source, tag));
  }

  /** Receives the message. This object then becomes null. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) {
    return imRecv(buf, count, type).waitStatus();
  }

  /** Starts an {@link #mRecv}. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) {
    return errhandler.get(
        () -> {
          if (matched == null) {
            throw new CallException(ErrorClass.REQUEST, "the message is null; probe for one first");
          }
          Operation receive = matched.startReceive(Buffers.of(buf), count, Datatype.core(type));
          matched = null;
          return new Request(receive, errhandler);
        });
  }

  /** Works like {@link #imRecv(Object, int, Datatype)}. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) {
    return imRecv((Object) buf, count, type);
  }

  private @Nullable Status probe(
      @Nullable Comm comm, Function<PointToPoint, @Nullable MatchedMessage> probing) {
    errhandler = comm == null ? Errhandler.RETURN : comm.errhandler;
    return errhandler.<@Nullable Status>get(
        () -> {
          if (matched != null && !matched.isFromProcNull()) {
            throw new CallException(
                ErrorClass.REQUEST,
                "this Message still holds one, which would be lost; receive it first");
          }
          matched = probing.apply(Comm.core("comm", comm).pointToPoint());
          return matched == null ? null : matched.status(Status.RECEIPT);
        });
  }
}
