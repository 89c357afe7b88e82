package dev.muster.rma;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The memory that a window has allocated. It belongs to an arena that is closed with the window, so
 * a Java program that still holds a segment of it gets an exception, and never another's data.
 */
public final class AllocatedMemory {
  @SuppressWarnings("MustBeClosedChecker") // by close()
  private final Arena arena = Arena.ofShared();

  private final int rank;
  private final long bytes;
  private final @Nullable SharedWindowMemory shared;

  /** It is collective. */
  AllocatedMemory(Communicator comm, long bytes, Sharing sharing) {
    this.rank = comm.rank();
    this.bytes = bytes;
    File directory = new File(Settings.value(System.getenv(), Setting.SHM_DIR));
    try {
      this.shared = SharedWindowMemory.create(comm, bytes, sharing, directory, arena);
    } catch (CallException e) {
      arena.close();
      throw e;
    }
  }

  /**
   * Returns this rank's part, which is a null pointer if it is empty. Call it once.
   *
   * @param allocator allocates the part in the arena, if it is not shared
   */
  public MemorySegment ownPart(Function<Arena, MemorySegment> allocator) {
    if (bytes <= 0) {
      return MemorySegment.NULL;
    }
    MemorySegment part = sharedPart(rank);
    return part == null ? allocator.apply(arena) : part;
  }

  @Nullable MemorySegment sharedPart(int owner) {
    return shared == null ? null : shared.part(owner);
  }

  MemorySegment allSharedParts() {
    return shared == null ? MemorySegment.NULL : shared.whole();
  }

  void close() {
    try {
      arena.close();
    } catch (IllegalStateException inUse) {
      throw new CallException(
          ErrorClass.WIN,
          "the window's memory stays allocated, as another thread uses it in a system call");
    }
  }
}
