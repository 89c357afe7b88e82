package dev.muster.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A shared arena of ours, through which other threads reach the memory of a program's confined one.
 *
 * <p>Closing the program's arena closes ours before any memory is freed. The JDK then stops a copy
 * that is under way with an {@link IllegalStateException}, as it does for any shared arena.
 */
final class ArenaAlias {
  private static final long RETRY_NANOS = 20_000;

  private static final Map<MemorySegment.Scope, ArenaAlias> OPEN = new ConcurrentHashMap<>();

  /**
   * It is created when first needed, because closing a shared arena interrupts every thread of the
   * JVM.
   */
  private @Nullable Arena arena;

  private boolean closed;

  private ArenaAlias() {}

  /**
   * Lets any thread have aliases of the segment from now on. The calling thread must be one that
   * may use it.
   *
   * @throws IllegalStateException if its arena is closed
   */
  static void allow(MemorySegment segment) {
    if (!OPEN.containsKey(segment.scope())) {
      OPEN.computeIfAbsent(
          segment.scope(),
          scope -> {
            ArenaAlias alias = new ArenaAlias();
            ArenaCloseActions.addFirst(scope, () -> alias.close(scope));
            return alias;
          });
    }
  }

  /**
   * The same bytes, for any thread. The segment must have been {@linkplain #allow allowed}.
   *
   * @throws IllegalStateException if its arena is closed
   */
  static MemorySegment of(MemorySegment segment) {
    ArenaAlias alias = OPEN.get(segment.scope());
    if (alias == null) {
      throw isClosed();
    }
    return alias.adopt(segment);
  }

  @SuppressWarnings({"restricted", "MustBeClosedChecker"}) // by close()
  private synchronized MemorySegment adopt(MemorySegment segment) {
    if (closed) {
      throw isClosed();
    }
    if (arena == null) {
      arena = Arena.ofShared();
    }
    return segment.reinterpret(arena, null);
  }

  private void close(MemorySegment.Scope scope) {
    Arena used;
    synchronized (this) {
      closed = true;
      used = arena;
    }
    OPEN.remove(scope);
    while (used != null && used.scope().isAlive()) {
      try {
        used.close();
      } catch (IllegalStateException inSystemCall) {
        LockSupport.parkNanos(RETRY_NANOS); // sockets do not block, so that call is about to end
      }
    }
  }

  private static IllegalStateException isClosed() {
    return new IllegalStateException("the arena is closed");
  }
}
