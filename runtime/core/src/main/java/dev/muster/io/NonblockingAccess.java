package dev.muster.io;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A read or write that a request stands for. Any one thread may {@link #run} it. */
final class NonblockingAccess extends Task implements Runnable {
  private final Engine engine;
  private final LongSupplier access;
  private volatile boolean finished;
  private boolean met;
  private long bytes;
  private @Nullable CallException error;

  NonblockingAccess(Engine engine, LongSupplier access) {
    this.engine = engine;
    this.access = access;
  }

  @Override
  public void run() {
    try {
      bytes = access.getAsLong();
    } catch (CallException e) {
      error = e;
    } catch (RuntimeException | Error e) {
      error = new CallException(ErrorClass.INTERN, "the access to the file failed: " + e, e);
    }
    finished = true;
    engine.wake(this);
  }

  @Override
  protected void advance(Protocol protocol) {
    met = finished;
  }

  @Override
  public boolean isMet() {
    return met;
  }

  @Override
  public <S> S status(StatusFactory<S> statusFactory) {
    return statusFactory.of(Envelope.ANY_SOURCE, Envelope.ANY_TAG, bytes);
  }

  @Override
  public @Nullable CallException error() {
    return error;
  }

  @Override
  public void describe(WaitDescription description) {
    // It needs no message.
  }
}
