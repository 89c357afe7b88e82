package mpi;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.request.GeneralizedRequest;

/**
 * A generalized request, which stands for work that the program does itself. It can be waited for
 * and tested together with other requests.
 */
public final class Grequest extends Request {
  /**
   * What the program does for the request. The methods run on the thread of the MPI call that needs
   * them. If one throws, that call throws an {@link MPIException} with the exception as its cause.
   */
  public interface Callbacks {
    /** Fills in the status of the finished work. A wait or a test calls it. */
    default void query(Status status) {}

    /** Runs once, when the work is finished and the request has been completed or freed. */
    default void free() {}

    /** Runs in {@link Request#cancel}, which says whether the work is finished already. */
    default void cancel(boolean finished) {}
  }

  private final GeneralizedRequest core;

  private Grequest(GeneralizedRequest core) {
    super(Errhandler.RETURN, core);
    this.core = core;
  }

  /** Starts a request with an empty status, which cannot be cancelled. */
  public static Grequest start() {
    return start(new Callbacks() {});
  }

  /** Starts a request. */
  public static Grequest start(Callbacks callbacks) {
    return new Grequest(
        Errors.get(
            () ->
                GeneralizedRequest.start(
                    ThisRank.core().requests(),
                    new Translation(Arguments.given("callbacks", callbacks)))));
  }

  /**
   * Says that the work is finished, which ends any wait for the request. Any thread may call it, at
   * any level of thread support.
   */
  public void complete() {
    Errors.run(core::markComplete);
  }

  private record Translation(Callbacks callbacks) implements GeneralizedRequest.Callbacks {
    @Override
    public GeneralizedRequest.Outcome query() {
      Status status = Status.empty();
      call("query", () -> callbacks.query(status));
      return new GeneralizedRequest.Outcome(
          status.getSource(), status.getTag(), status.bytes(), status.isCancelled());
    }

    @Override
    public void free() {
      call("free", callbacks::free);
    }

    @Override
    public void cancel(boolean finished) {
      call("cancel", () -> callbacks.cancel(finished));
    }

    private static void call(String name, Runnable callback) {
      try {
        callback.run();
      } catch (RuntimeException e) {
        throw new CallException(
            ErrorClass.OTHER, "the request's " + name + " method threw " + e, e);
      }
    }
  }
}
