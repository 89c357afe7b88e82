package dev.muster.datatype.packing;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gathers or scatters blocks that are evenly spaced.
 *
 * <p>A loop over segments is several times slower than one over arrays once a program has used more
 * than one kind of segment, since the JIT compiler then knows the class of neither. So each {@link
 * Shape} gets its own copy of {@link StrideTemplate}, in which the shape is constant.
 */
abstract class StrideLoop {
  /** Longer blocks share a loop, whose {@link Shape#bytes} is 0. */
  private static final int MAX_CONSTANT_BYTES = 256;

  private static final Map<Shape, StrideLoop> LOOPS = new ConcurrentHashMap<>();

  /**
   * The loop last used for each size and direction. Loops have no fields, so threads that race can
   * only cause a miss.
   */
  private static final @Nullable StrideLoop[] RECENT = new StrideLoop[2 * (MAX_CONSTANT_BYTES + 1)];

  record Shape(
      boolean packs,
      Class<? extends MemorySegment> unpacked,
      Class<? extends MemorySegment> packed,
      int bytes) {}

  /** Returns the loop for blocks of {@code bytes}, or of any size if that is 0. */
  static StrideLoop of(boolean packs, MemorySegment unpacked, MemorySegment packed, long bytes) {
    int constant = bytes <= MAX_CONSTANT_BYTES ? (int) bytes : 0;
    int slot = 2 * constant + (packs ? 1 : 0);
    StrideLoop loop = RECENT[slot];
    if (loop == null || !loop.takes(unpacked, packed)) {
      Shape shape = new Shape(packs, unpacked.getClass(), packed.getClass(), constant);
      loop = LOOPS.computeIfAbsent(shape, StrideLoop::define);
      RECENT[slot] = loop;
    }
    return loop;
  }

  private static StrideLoop define(Shape shape) {
    try (InputStream template = StrideLoop.class.getResourceAsStream("StrideTemplate.class")) {
      byte[] code = Objects.requireNonNull(template).readAllBytes();
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(code, shape, true)
          .lookupClass()
          .asSubclass(StrideLoop.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("the library's own class StrideTemplate cannot be loaded", e);
    }
  }

  abstract boolean takes(MemorySegment unpacked, MemorySegment packed);

  abstract void move(
      MemorySegment unpacked,
      long offset,
      long stride,
      MemorySegment packed,
      long position,
      long bytes,
      int count);
}
