package dev.muster.abi.rma;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/**
 * The memory of MPI_Win_allocate_shared. All ranks map one file, which has their parts back to
 * back.
 */
final class SharedWindowMemory {
  private static final int RESERVE_BYTES = 1 << 16;

  private final Arena arena = Arena.ofShared();

  /** It has two entries for each rank: the size and the displacement unit. */
  private final long[] parts;

  private final long[] starts;
  private long base;

  /**
   * Creates and maps the file. It is collective, and fails on all ranks if one cannot map the file.
   */
  SharedWindowMemory(Communicator comm, long bytes, long unit) {
    parts = new long[2 * comm.size()];
    parts[2 * comm.rank()] = bytes;
    parts[2 * comm.rank() + 1] = unit;
    comm.internalExchanges()
        .allGather(null, CollectiveBuffer.even(Memory.wrap(parts), 2, Primitive.LONG));
    starts = new long[comm.size() + 1];
    for (int rank = 0; rank < comm.size(); rank++) {
      if (bytes(rank) < 0) {
        throw new CallException(ErrorClass.SIZE, "the size of rank " + rank + " is negative");
      }
      starts[rank + 1] = starts[rank] + bytes(rank);
    }
    long total = starts[comm.size()];
    Path file =
        Path.of(
            new String(comm.fromRoot(0, () -> create(total).toString().getBytes(UTF_8)), UTF_8));
    int[] failed = {map(file, total) ? -1 : comm.rank()};
    Memory agreed = Memory.wrap(failed);
    comm.internalCollectives().allReduce(agreed, agreed, 1, Primitive.INT, PredefinedOp.MAX);
    if (comm.rank() == 0) {
      file.toFile().delete();
    }
    if (failed[0] >= 0) {
      close();
      throw new CallException(
          ErrorClass.RMA_SHARED,
          "rank "
              + failed[0]
              + " shares no memory with rank 0; use a communicator of MPI_Comm_split_type");
    }
  }

  /** Writes every page now, because a tmpfs that ran out of pages later would kill the rank. */
  private static Path create(long bytes) {
    Path file =
        Path.of(
            Settings.value(System.getenv(), Setting.SHM_DIR), "muster-window-" + UUID.randomUUID());
    try (FileChannel channel =
        FileChannel.open(
            file,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
      ByteBuffer zeros = ByteBuffer.allocate(RESERVE_BYTES);
      while (channel.position() < bytes) {
        channel.write(
            zeros.clear().limit((int) Math.min(RESERVE_BYTES, bytes - channel.position())));
      }
      return file;
    } catch (IOException e) {
      file.toFile().delete();
      throw new CallException(
          ErrorClass.NO_MEM,
          "%s cannot hold %d bytes: %s. Enlarge it, or set MUSTER_SHM_DIR"
              .formatted(file.getParent(), bytes, e.getMessage()));
    }
  }

  private boolean map(Path file, long bytes) {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      base = channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena).address();
      return true;
    } catch (IOException onAnotherHost) {
      return false;
    }
  }

  int ranks() {
    return starts.length - 1;
  }

  long address(int rank) {
    return base + starts[rank];
  }

  long bytes(int rank) {
    return parts[2 * rank];
  }

  long unit(int rank) {
    return parts[2 * rank + 1];
  }

  void close() {
    arena.close();
  }
}
