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

/** Work that blocks outside the engine. It gets a thread, while its caller makes progress. */
final class BlockingCall<T> extends Task {
  private final Engine engine;
  private final FutureTask<T> work;
  private boolean awaited = true;

  private BlockingCall(Engine engine, Callable<T> work) {
    this.engine = engine;
    this.work = new FutureTask<>(work);
  }

  /**
   * Returns the work's result. If it fails, the error has this class and begins with these words.
   */
  static <T> T run(Engine engine, ErrorClass errorClass, String failure, Callable<T> work) {
    BlockingCall<T> call = new BlockingCall<>(engine, work);
    Thread.ofPlatform().daemon().name("muster-errand").start(call::runWork);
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
      if (awaited) { // or else the rank, and its doorbell, may be gone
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
    // Being advanced has made the waiting thread look again.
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
