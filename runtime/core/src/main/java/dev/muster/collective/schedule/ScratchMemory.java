package dev.muster.collective.schedule;

import dev.muster.memory.Memory;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** A collective's working memory. It is native, so that tcp can read straight into it. */
final class ScratchMemory {
  /** More than this is given back after use. */
  private static final long MAX_KEPT_BYTES = 16 << 20;

  /**
   * Up to this size the garbage collector frees it, so that copies need not check whether its arena
   * is open.
   */
  private static final long MAX_AUTO_ARENA_BYTES = 4096;

  private @Nullable Arena arena;
  private Memory memory = Memory.NONE;

  Memory memory() {
    return memory;
  }

  void reserve(long bytes) {
    if (bytes > memory.size()) {
      grow(bytes);
    }
  }

  @SuppressWarnings("MustBeClosedChecker") // by free()
  private void grow(long bytes) {
    if (bytes <= MAX_AUTO_ARENA_BYTES) {
      memory = Memory.of(Arena.ofAuto().allocate(bytes, 64));
    } else {
      long doubled = Math.min(2 * memory.size(), MAX_KEPT_BYTES);
      free();
      arena = Arena.ofShared();
      memory = Memory.ofUnchecked(arena.allocate(Math.max(bytes, doubled), 64));
    }
  }

  void trim() {
    if (memory.size() > MAX_KEPT_BYTES) {
      free();
    }
  }

  void free() {
    if (arena != null) {
      arena.close();
      arena = null;
      memory = Memory.NONE;
    }
  }
}
