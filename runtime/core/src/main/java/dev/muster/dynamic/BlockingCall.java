package dev.muster.dynamic;

import dev.muster.context.PeerLocations;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * A call that blocks outside the engine, such as an accept on a socket. It runs on a thread of its
 * own, while the caller goes on making progress.
 */
final class BlockingCall<T> extends Task {
  private final Engine engine;
  private final FutureTask<T> work;
  private boolean awaited = true;

  private BlockingCall(Engine engine, Callable<T> work) {
    this.engine = engine;
    this.work = new FutureTask<>(work);
  }

  /**
   * Runs the work, and returns its result. If it throws anything but a {@link CallException}, the
   * error has the class {@code errorClass} and begins with {@code failure}.
   */
  static <T> T run(Engine engine, ErrorClass errorClass, String failure, Callable<T> work) {
    BlockingCall<T> call = new BlockingCall<>(engine, work);
    Thread.ofPlatform().daemon().name("muster-blocking-call").start(call::runWork);
    try {
      engine.await(call);
    } finally {
      call.abandon();
    }
    if (call.work.state() == Future.State.SUCCESS) {
      return call.work.resultNow();
    }
    Throwable cause = call.work.exceptionNow();
    throw cause instanceof CallException refused
        ? new CallException(refused.errorClass(), String.valueOf(refused.getMessage()))
        : new CallException(errorClass, failure + ": " + cause.getMessage(), cause);
  }

  private void runWork() {
    work.run();
    synchronized (this) {
      if (awaited) { // otherwise the rank and its doorbell may be gone
        engine.wake(this);
      }
    }
  }

  private synchronized void abandon() {
    awaited = false;
    work.cancel(true);
  }

  @Override
  protected void advance(Protocol protocol) {
    // There is nothing to do: the wake-up alone makes the waiting thread check isMet again.
  }

  @Override
  public boolean isMet() {
    return work.isDone();
  }

  @Override
  public void describe(WaitDescription description) {
    description.add(false, PeerLocations.UNKNOWN_PEER, Envelope.of(0, Envelope.ANY_TAG));
  }
}
