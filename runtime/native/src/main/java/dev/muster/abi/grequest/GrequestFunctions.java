package dev.muster.abi.grequest;

import static dev.muster.abi.constant.Constants.MPI_SUCCESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.request.StatusPointer;
import dev.muster.request.GeneralizedRequest;
import java.lang.foreign.Arena;

/** The addresses of a generalized request's functions, and the state that each is passed. */
record GrequestFunctions(
    long queryFn, long freeFn, long cancelFn, long pollFn, long waitFn, long state)
    implements GeneralizedRequest.Callbacks {

  @Override
  public GeneralizedRequest.Outcome query() {
    if (queryFn == 0) {
      return GeneralizedRequest.Outcome.EMPTY;
    }
    try (Arena arena = Arena.ofConfined()) {
      StatusPointer status = emptyStatus(arena);
      check(Downcalls.call(queryFn, state, status.address()));
      return status.toOutcome();
    }
  }

  @Override
  public void free() {
    if (freeFn != 0) {
      check(Downcalls.call(freeFn, state));
    }
  }

  @Override
  public void cancel(boolean finished) {
    if (cancelFn != 0) {
      check(Downcalls.call(cancelFn, state, finished ? 1 : 0));
    }
  }

  @Override
  public boolean isPolled() {
    return pollFn != 0 || waitFn != 0;
  }

  /**
   * The wait function is called only if there is no poll function, since messages do not move while
   * it blocks. Its timeout is a double, and so is not among the integer arguments.
   */
  @Override
  public void poll(boolean waiting) {
    try (Arena arena = Arena.ofConfined()) {
      long status = emptyStatus(arena).address();
      if (pollFn != 0) {
        check(Downcalls.call(pollFn, state, status));
      } else if (waiting) {
        long states = arena.allocateFrom(JAVA_LONG, state).address();
        check(Downcalls.call(waitFn, 1, states, status));
      }
    }
  }

  private static void check(long returned) {
    int code = Downcalls.returnedCode(returned);
    if (code != MPI_SUCCESS) {
      throw Errors.returnedByCallback(code);
    }
  }

  private static StatusPointer emptyStatus(Arena arena) {
    StatusPointer status =
        new StatusPointer(arena.allocate(JAVA_LONG, StatusPointer.WORDS).address());
    status.setEmpty();
    return status;
  }
}
