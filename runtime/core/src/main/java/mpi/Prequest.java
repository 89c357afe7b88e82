package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A send or receive that can be started many times. Completing it makes it inactive, and only
 * {@link #free} makes it null.
 */
public final class Prequest extends Request {
  private @Nullable Supplier<Operation> starter;

  Prequest(Supplier<Operation> starter, Errhandler errhandler) {
    super(null, errhandler);
    this.starter = starter;
  }

  /** Starts the operation. The request must be inactive. */
  public void start() {
    try {
      if (starter == null || operation() != null) {
        throw new CallException(
            ErrorClass.REQUEST,
            starter == null ? "the request was freed" : "the request is active; complete it first");
      }
      activate(starter.get());
    } catch (CallException e) {
      throw errhandler.raise(e);
    }
  }

  /** Starts the operations, in order. */
  public static void startAll(Prequest[] requests) {
    Errors.run(() -> RequestArray.check(requests));
    for (Prequest request : requests) {
      request.start();
    }
  }

  @Override
  public void free() {
    super.free();
    starter = null;
  }

  @Override
  boolean isPersistent() {
    return starter != null;
  }
}
