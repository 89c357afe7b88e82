package mpi;

import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.info.AllocationHints;
import dev.muster.memory.Memory;
import dev.muster.rma.AllocatedMemory;
import dev.muster.rma.Sharing;
import dev.muster.rma.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Creates the windows that allocate memory. Arguments are checked within the collective, so that
 * all ranks fail if one of them does.
 */
final class WindowConstructors {
  private WindowConstructors() {}

  static Window allocated(
      Engine engine, Communicator parent, long bytes, int dispUnit, Sharing sharing, Info info) {
    return Window.allocate(
        engine,
        parent,
        bytes,
        sharing,
        allocated -> Window.Part.of(ownPart(allocated, bytes, info), bytes, dispUnit));
  }

  /** The size and the unit count elements of {@code base}. */
  static Window onBufferOrAllocated(
      Engine engine,
      Communicator parent,
      int size,
      int dispUnit,
      @Nullable Buffer base,
      int flavor,
      Info info) {
    long bytes = base == null || base.capacity() >= size ? 0 : (long) size * elementBytes(base);
    return Window.allocate(
        engine,
        parent,
        bytes,
        Sharing.WHERE_POSSIBLE,
        allocated -> {
          if (flavor != Win.FLAVOR_PRIVATE && flavor != Win.FLAVOR_SHARED) {
            throw new CallException(
                ErrorClass.RMA_FLAVOR,
                "flavor " + flavor + " is not FLAVOR_PRIVATE or FLAVOR_SHARED");
          }
          Buffer given = Arguments.given("base", base);
          if (bytes == 0) {
            return Window.Part.of(Buffers.of(given), size, dispUnit);
          }
          Window.Part part = Window.Part.of(ownPart(allocated, bytes, info), bytes, dispUnit);
          return new Window.Part(part.memory(), bytes, part.unit() * elementBytes(given));
        });
  }

  private static int elementBytes(Buffer buffer) {
    return switch (buffer) {
      case ByteBuffer _ -> Byte.BYTES;
      case CharBuffer _, ShortBuffer _ -> Short.BYTES;
      case LongBuffer _, DoubleBuffer _ -> Long.BYTES;
      default -> Integer.BYTES;
    };
  }

  private static Memory ownPart(AllocatedMemory allocated, long bytes, Info info) {
    return Memory.ofOwn(allocated.ownPart(arena -> allocate(arena, bytes, info)));
  }

  private static MemorySegment allocate(Arena arena, long bytes, Info info) {
    try {
      return arena.allocate(bytes, AllocationHints.alignment(Info.hints(info)));
    } catch (OutOfMemoryError | IllegalArgumentException tooLarge) {
      throw new CallException(ErrorClass.NO_MEM, "there is no room for " + bytes + " bytes");
    }
  }
}
