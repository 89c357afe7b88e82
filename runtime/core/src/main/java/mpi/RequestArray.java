package mpi;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.request.Requests;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The requests that a program passes to one call that waits for or tests several. */
final class RequestArray {
  private final Requests core = ThisRank.core().requests();
  private final Request[] requests;

  RequestArray(Request @Nullable [] requests) {
    this.requests = check(requests);
  }

  static Request[] check(Request @Nullable [] requests) {
    if (requests == null) {
      throw new CallException(ErrorClass.REQUEST, "the array of requests is null");
    }
    for (int i = 0; i < requests.length; i++) {
      if (requests[i] == null) {
        throw new CallException(
            ErrorClass.REQUEST, "requests[" + i + "] is null; use MPI.REQUEST_NULL for a gap");
      }
    }
    return requests;
  }

  /**
   * Completes the first request that is done. It returns null if none is, and an empty status if
   * none is active.
   */
  @Nullable Status any(boolean wait) {
    int index = core.firstComplete(operations(), wait);
    return switch (index) {
      case Requests.NONE_ACTIVE -> Status.empty();
      case Requests.NONE_COMPLETE -> null;
      default -> requests[index].waitStatus().at(index);
    };
  }

  /** Completes all requests that are done. It returns null if none is active. */
  Status @Nullable [] some(boolean wait) {
    int[] done = core.allComplete(operations(), wait);
    if (done == null) {
      return null;
    }
    Status[] statuses = new Status[done.length];
    each(done.length, i -> statuses[i] = requests[done[i]].waitStatus().at(done[i]));
    return statuses;
  }

  Status[] all() {
    Status[] statuses = new Status[requests.length];
    each(requests.length, i -> statuses[i] = requests[i].waitStatus().at(i));
    return statuses;
  }

  void completeAll() {
    MPIException first = null;
    for (Request request : requests) { // This is each(), with no lambda on the path of a message.
      try {
        request.waitFor();
      } catch (MPIException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Works like {@link #any} without waiting, and leaves the request active. */
  @Nullable Status inspectAny() {
    int index = core.firstComplete(operations(), false);
    return switch (index) {
      case Requests.NONE_ACTIVE -> Status.empty();
      case Requests.NONE_COMPLETE -> null;
      default -> inspect(index);
    };
  }

  Status @Nullable [] inspectSome() {
    int[] done = core.allComplete(operations(), false);
    return done == null ? null : inspect(Arrays.stream(done));
  }

  Status @Nullable [] inspectAll() {
    return allDone() ? inspect(IntStream.range(0, requests.length)) : null;
  }

  private Status[] inspect(IntStream indices) {
    return indices.mapToObj(this::inspect).toArray(Status[]::new);
  }

  private Status inspect(int index) {
    return requests[index].inspect().at(index);
  }

  boolean allDone() {
    return core.testAll(operations());
  }

  static int index(@Nullable Status status) {
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  static int @Nullable [] indices(Status @Nullable [] statuses) {
    return statuses == null ? null : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
  }

  /**
   * Completes all requests even after an error, so that no buffer is in use when the call throws.
   */
  private static void each(int count, IntConsumer completion) {
    MPIException first = null;
    for (int i = 0; i < count; i++) {
      try {
        completion.accept(i);
      } catch (MPIException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private @Nullable Operation[] operations() {
    @Nullable Operation[] operations = new Operation[requests.length];
    for (int i = 0; i < requests.length; i++) {
      operations[i] = requests[i].operation();
    }
    return operations;
  }
}
