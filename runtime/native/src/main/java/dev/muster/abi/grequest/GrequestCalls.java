package dev.muster.abi.grequest;

import dev.muster.abi.communicator.Comm;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.request.Request;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.request.GeneralizedRequest;

/** The calls that start generalized requests, and mark them complete. */
public final class GrequestCalls {
  private GrequestCalls() {}

  public static Request grequestStart(long query, long free, long cancel, long state) {
    return start(query, free, cancel, 0, 0, state);
  }

  /** Starts a request. The functions {@code poll} and {@code wait} are MPICH's, and may be 0. */
  public static Request start(
      long query, long free, long cancel, long poll, long wait, long state) {
    GrequestFunctions functions = new GrequestFunctions(query, free, cancel, poll, wait, state);
    Request request =
        new Request(
            GeneralizedRequest.start(ThisRank.core().requests(), functions), Comm.forErrors());
    // This reference keeps the handle valid for MPI_Grequest_complete, if the request is freed.
    Request.HANDLES.export(request);
    return request;
  }

  public static void grequestComplete(Request request) {
    if (!(request.state instanceof GeneralizedRequest generalized)) {
      throw new CallException(ErrorClass.REQUEST, "the request is not a generalized request");
    }
    if (!generalized.isMarkedComplete()) {
      Request.HANDLES.release(request);
    }
    try {
      generalized.markComplete();
    } catch (CallException e) {
      throw request.raise(e);
    }
  }
}
