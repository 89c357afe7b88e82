package dev.muster.io;

import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a file's non-blocking accesses in order, on a thread that exists while there are any. */
final class NonblockingAccessQueue {
  private final Engine engine;
  private final ThreadPoolExecutor worker =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("muster-file").factory());
  private volatile @Nullable NonblockingAccess last;

  NonblockingAccessQueue(Engine engine) {
    this.engine = engine;
  }

  /**
   * Starts an access. Unless {@code inBackground}, it and all earlier ones have finished on return.
   */
  Operation start(LongSupplier access, boolean inBackground) {
    NonblockingAccess operation = new NonblockingAccess(engine, access);
    engine.start(operation);
    if (inBackground) {
      enqueue(operation);
    } else {
      finish();
      operation.run();
    }
    return operation;
  }

  private synchronized void enqueue(NonblockingAccess operation) {
    worker.execute(operation);
    last = operation;
  }

  /** Waits for all that were started. Their requests keep their outcomes. */
  void finish() {
    NonblockingAccess awaited = last;
    if (awaited != null) {
      engine.await(awaited);
    }
  }

  void close() {
    worker.close();
    last = null;
  }
}
