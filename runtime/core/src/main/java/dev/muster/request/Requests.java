package dev.muster.request;

import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that wait for, test and cancel operations. In an array of operations, null stands for a
 * request that is not active.
 */
public final class Requests {
  public static final int NONE_COMPLETE = -1;
  public static final int NONE_ACTIVE = -2;

  final Engine engine;

  /** Null unless {@code MUSTER_CHECK} is on. */
  final @Nullable OpenRequests open;

  /** How many generalized requests can only complete by being polled. */
  final AtomicInteger polled = new AtomicInteger();

  public Requests(Engine engine, @Nullable OpenRequests open) {
    this.engine = engine;
    this.open = open;
  }

  /**
   * Waits for an operation, and releases it.
   *
   * @throws CallException if it failed; it is released all the same
   */
  public void await(Operation operation) {
    engine.await(operation);
    finish(operation);
  }

  /** As {@link #await(Operation)}, and returns its status. */
  public <S> S await(Operation operation, StatusFactory<S> statusFactory) {
    engine.await(operation);
    S status = operation.status(statusFactory);
    finish(operation);
    return status;
  }

  /** Waits for a request's operation without releasing it. */
  public void awaitCompletion(Operation operation) {
    if (hasPolled()) {
      pollUntilComplete(new Operation[] {operation});
    }
    engine.awaitRequests(operation);
  }

  /** Whether {@code MUSTER_CHECK} follows each request from its start to its end. */
  public boolean areTracked() {
    return open != null;
  }

  /** Whether any generalized request needs to be polled. Usually none does. */
  public boolean hasPolled() {
    return polled.get() > 0;
  }

  /**
   * Polls those of the operations that need it, until all those are complete. A wait for all begins
   * with this, since the others may depend on them.
   */
  public void pollUntilComplete(@Nullable Operation[] operations) {
    while (poll(operations, true)) {
      engine.poll();
    }
  }

  /** Polls each operation that needs it once, and returns whether any of them still does. */
  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  private boolean poll(@Nullable Operation[] operations, boolean waiting) {
    boolean more = false;
    for (int i = 0; hasPolled() && i < operations.length; i++) {
      Operation operation = operations[i];
      more |= operation != null && operation.poll(waiting);
    }
    if (more) {
      Thread.yield();
    }
    return more;
  }

  /** Releases an operation that is complete, and throws its error if it has one. */
  public void finish(Operation operation) {
    CallException error = operation.error();
    engine.release(operation);
    if (error != null) {
      throw error;
    }
  }

  /** Lets an operation go on in the background, as {@code MPI_Request_free} does. */
  public void abandon(Operation operation) {
    engine.release(operation);
  }

  /**
   * Cancels a request's operation, if it has one. {@code active} is called under the engine's
   * guard, since another thread may be about to release the operation.
   */
  public void cancel(Supplier<@Nullable Operation> active) {
    engine.run(
        _ -> {
          Operation operation = active.get();
          if (operation != null) {
            operation.cancel();
          }
        });
  }

  public boolean test(Operation operation) {
    if (hasPolled()) {
      operation.poll(false);
    }
    return engine.test(operation);
  }

  public boolean testAll(@Nullable Operation[] operations) {
    poll(operations, false);
    engine.poll();
    return engine.get(
        _ -> Arrays.stream(operations).allMatch(each -> each == null || each.isMet()));
  }

  /**
   * Returns the index of the first operation that is complete, or {@link #NONE_COMPLETE} or {@link
   * #NONE_ACTIVE}.
   *
   * @param wait whether to wait until one is complete
   */
  public int firstComplete(@Nullable Operation[] operations, boolean wait) {
    WaitCondition any = anyOf(operations);
    boolean polling;
    boolean met;
    do {
      polling = poll(operations, false);
      met = engine.test(any);
    } while (wait && polling && !met);
    if (wait && !met) {
      engine.awaitRequests(any);
    }
    return engine.get(_ -> scan(operations));
  }

  /**
   * As {@link #firstComplete}, but returns the indices of all that are, or null if none is active.
   */
  public int @Nullable [] allComplete(@Nullable Operation[] operations, boolean wait) {
    engine.poll();
    if (firstComplete(operations, wait) == NONE_ACTIVE) {
      return null;
    }
    return engine.get(
        _ ->
            IntStream.range(0, operations.length).filter(i -> isComplete(operations[i])).toArray());
  }

  private static WaitCondition anyOf(@Nullable Operation[] operations) {
    return new WaitCondition() {
      @Override
      public boolean isMet() {
        return scan(operations) != NONE_COMPLETE;
      }

      @Override
      public void describe(WaitDescription description) {
        for (Operation operation : operations) {
          if (operation != null) {
            operation.describe(description);
          }
        }
        if (Arrays.stream(operations).filter(Objects::nonNull).count() > 1) {
          description.setOperation("");
        }
      }

      @Override
      public int blockedBy(FinalizeQuery query) {
        List<Operation> active = Arrays.stream(operations).filter(Objects::nonNull).toList();
        FinalizeQuery each = active.size() == 1 ? query : query.amongOthers();
        return active.stream()
            .mapToInt(operation -> operation.blockedBy(each))
            .min()
            .orElse(FinalizeQuery.NOBODY);
      }
    };
  }

  private static int scan(@Nullable Operation[] operations) {
    int found = NONE_ACTIVE;
    for (int i = 0; i < operations.length; i++) {
      if (isComplete(operations[i])) {
        return i;
      }
      found = operations[i] == null ? found : NONE_COMPLETE;
    }
    return found;
  }

  private static boolean isComplete(@Nullable Operation operation) {
    return operation != null && operation.isMet();
  }
}
