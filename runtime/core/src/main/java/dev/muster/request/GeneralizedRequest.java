package dev.muster.request;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A request whose work the program does itself. Its callbacks run outside the engine, on the thread
 * of the call that causes them, so they may call MPI.
 */
public final class GeneralizedRequest extends RequestState {
  /** The program's functions. One that throws a {@link CallException} makes the MPI call fail. */
  public interface Callbacks {
    /** Describes the finished work, each time that a call needs the request's status. */
    Outcome query();

    /** Runs once, when the work is finished and the request has been completed or freed. */
    void free();

    /** Runs in {@code MPI_Cancel}, which tells it whether the work is finished already. */
    void cancel(boolean finished);

    /** Whether the work needs {@link #poll}. A wait for such a request never sleeps. */
    default boolean isPolled() {
      return false;
    }

    /**
     * Advances the work during a wait or a test, and marks it complete in the end.
     *
     * @param waiting whether it may block until the work is finished
     */
    default void poll(boolean waiting) {}
  }

  /** The status of a generalized request. */
  public record Outcome(int source, int tag, long bytes, boolean cancelled) {
    public static final Outcome EMPTY =
        new Outcome(Envelope.ANY_SOURCE, Envelope.ANY_TAG, 0, false);
  }

  private final Callbacks callbacks;
  private final Work work = new Work();
  private final AtomicBoolean marked = new AtomicBoolean();

  /** {@link #markComplete} and the end of the request count down, and the later one frees it. */
  private final AtomicInteger users = new AtomicInteger(2);

  private GeneralizedRequest(Requests requests, Callbacks callbacks) {
    super(requests);
    this.callbacks = callbacks;
  }

  /** {@code MPI_Grequest_start}. */
  public static GeneralizedRequest start(Requests requests, Callbacks callbacks) {
    GeneralizedRequest request = new GeneralizedRequest(requests, callbacks);
    if (callbacks.isPolled()) {
      requests.polled.incrementAndGet();
    }
    request.activate(request.work);
    return request;
  }

  public boolean isMarkedComplete() {
    return marked.get();
  }

  /**
   * {@code MPI_Grequest_complete}. Any thread may call it, whatever the level of thread support.
   */
  public void markComplete() {
    if (marked.getAndSet(true)) {
      throw new CallException(ErrorClass.REQUEST, "the request has been marked complete already");
    }
    if (callbacks.isPolled()) {
      requests.polled.decrementAndGet();
    }
    // This comes first, so that a wait which sees the work finished is the one to free it.
    boolean wasFreed = users.decrementAndGet() == 0;
    work.finished = true;
    if (wasFreed) {
      callbacks.free();
    } else {
      requests.engine.wake(work);
    }
  }

  @Override
  public void cancel() {
    callbacks.cancel(work.finished);
  }

  @Override
  void describe(Operation complete, Consumer<Operation> status) {
    try {
      work.outcome = callbacks.query();
      work.error = null;
    } catch (CallException e) {
      work.error = e;
    }
    status.accept(complete);
  }

  @Override
  void finish(Operation complete) {
    abandon(complete);
    if (work.error != null) {
      throw work.error;
    }
  }

  @Override
  void abandon(Operation active) {
    if (users.decrementAndGet() == 0) {
      callbacks.free();
    }
  }

  /** It is a task only so that its end can wake a thread that sleeps in the engine. */
  private final class Work extends Task {
    volatile boolean finished;
    Outcome outcome = Outcome.EMPTY;
    @Nullable CallException error;

    @Override
    protected void advance(Protocol protocol) {
      // The program does the work.
    }

    @Override
    public boolean poll(boolean waiting) {
      if (finished || !callbacks.isPolled()) {
        return false;
      }
      callbacks.poll(waiting);
      return !finished;
    }

    @Override
    public boolean isMet() {
      return finished;
    }

    @Override
    public void describe(WaitDescription description) {
      description.setOperation("generalized request that is not marked complete");
    }

    @Override
    public <S> S status(StatusFactory<S> statusFactory) {
      return statusFactory.of(outcome.source(), outcome.tag(), outcome.bytes());
    }

    @Override
    public boolean isCancelled() {
      return outcome.cancelled();
    }

    @Override
    public @Nullable CallException error() {
      return error;
    }
  }
}
