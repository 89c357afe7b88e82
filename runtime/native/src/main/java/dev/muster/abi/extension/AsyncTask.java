package dev.muster.abi.extension;

import static dev.muster.abi.constant.Constants.MPIX_ASYNC_DONE;

import dev.muster.abi.process.Downcalls;
import java.util.concurrent.atomic.AtomicBoolean;

/** The work of one {@code MPIX_Async_start}: a function that is polled until it is done. */
final class AsyncTask {
  final Stream stream;
  final Thread starter = Thread.currentThread();

  private final long function;
  private final long state;

  /** It stays set once the work is done. */
  private final AtomicBoolean busy = new AtomicBoolean();

  AsyncTask(long function, long state, Stream stream) {
    this.function = function;
    this.state = state;
    this.stream = stream;
  }

  /** Calls the function, unless it is running already, and returns whether that ended the work. */
  boolean poll() {
    if (busy.getAndSet(true)) {
      return false;
    }
    // The MPIX_Async_thing points to the state, where MPIX_Async_get_state reads it.
    long result =
        Downcalls.callWithPointers(new long[] {state}, thing -> Downcalls.call(function, thing));
    boolean done = (int) result == MPIX_ASYNC_DONE;
    busy.set(done);
    return done;
  }
}
