package dev.muster.rma;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.muster.collective.call.CollectiveBuffer;
import dev.muster.communicator.Communicator;
import dev.muster.context.PeerLocations;
import dev.muster.datatype.Primitive;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of a window that the ranks of one host have, in a file that all of them map. */
final class SharedWindowMemory {
  private static final int RESERVE_BYTES = 1 << 16;
  private static final long PAGE_BYTES = 4096;

  /** No host has this much memory, and a sum of such sizes cannot overflow. */
  private static final long MAX_BYTES = 1L << 50;

  /** A window that need not be shared takes at most a quarter of the directory's free space. */
  private static final int OPTIONAL_SHARE = 4;

  // What each rank announces. The last two count only from the rank that creates the file.
  private static final int BYTES = 0;
  private static final int FILE_NUMBER = 1;
  private static final int FREE_SPACE = 2;
  private static final int FIELDS = 3;

  // What became of a rank's attempt to map the file.
  private static final long MAPPED = 0;
  private static final long NOT_FOUND = 1;
  private static final long NO_ROOM = 2;

  private final Communicator comm;
  private final Sharing sharing;
  private final File directory;

  /** The ranks that share the file, in ascending order. The first one creates it. */
  private final int[] members;

  private final long[] sizes;
  private final long[] starts;
  private MemorySegment whole = MemorySegment.NULL;

  private SharedWindowMemory(Communicator comm, Sharing sharing, File directory) {
    this.comm = comm;
    this.directory = directory;
    this.sharing = sharing;
    PeerLocations peers = comm.context().resources().peers();
    this.members =
        IntStream.range(0, comm.size())
            .filter(
                rank ->
                    sharing != Sharing.WHERE_POSSIBLE
                        || rank == comm.rank()
                        || peers.sharesMemoryWith(comm.context().peer(rank)))
            .toArray();
    this.sizes = new long[members.length];
    this.starts = new long[members.length + 1];
  }

  /**
   * Creates the file and maps it in the arena. It is collective. If a rank cannot map the file, all
   * ranks fail, or with {@link Sharing#WHERE_POSSIBLE} those of its host get null.
   */
  static @Nullable SharedWindowMemory create(
      Communicator comm, long bytes, Sharing sharing, File directory, Arena arena) {
    SharedWindowMemory memory = new SharedWindowMemory(comm, sharing, directory);
    return memory.share(bytes, arena) ? memory : null;
  }

  private boolean share(long bytes, Arena arena) {
    boolean wanted = members.length > 1 || sharing != Sharing.WHERE_POSSIBLE;
    long created = wanted && members[0] == comm.rank() ? createFile() : 0;
    long[] outcomes;
    try {
      long[] announced = allGather(bytes, created, created == 0 ? 0 : freeSpace());
      layOut(announced);
      long number = announced[FIELDS * members[0] + FILE_NUMBER];
      long free = announced[FIELDS * members[0] + FREE_SPACE];
      outcomes = allGather(wanted ? map(number, free, arena) : NOT_FOUND);
    } finally {
      if (created != 0) {
        file(created).toFile().delete();
      }
    }
    for (int rank : members) {
      if (outcomes[rank] != MAPPED) {
        if (sharing == Sharing.WHERE_POSSIBLE) {
          return false;
        }
        throw failure(rank, outcomes[rank]);
      }
    }
    return true;
  }

  /** Returns the number in the file's name, or 0 if it cannot be created. */
  private long createFile() {
    long number = ThreadLocalRandom.current().nextLong() | 1;
    try {
      Files.createFile(
          file(number),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return number;
    } catch (IOException reportedByAllRanks) {
      return 0;
    }
  }

  /**
   * It is read once for all ranks, before any has reserved its part. A file system without a limit,
   * such as ramfs, reports no space at all.
   */
  private long freeSpace() {
    return directory.getTotalSpace() == 0 ? Long.MAX_VALUE : directory.getUsableSpace();
  }

  private Path file(long number) {
    return directory.toPath().resolve("muster-window-" + Long.toHexString(number));
  }

  private void layOut(long[] announced) {
    for (int i = 0; i < members.length; i++) {
      sizes[i] = Math.clamp(announced[FIELDS * members[i] + BYTES], 0, MAX_BYTES);
      long room =
          sharing == Sharing.CONTIGUOUS
              ? sizes[i]
              : Math.ceilDiv(sizes[i], PAGE_BYTES) * PAGE_BYTES;
      starts[i + 1] = Math.min(starts[i] + room, MAX_BYTES);
    }
  }

  private long total() {
    return starts[members.length];
  }

  private long map(long number, long free, Arena arena) {
    if (number == 0 || total() == MAX_BYTES) {
      return NO_ROOM;
    }
    try (FileChannel channel = FileChannel.open(file(number), READ, WRITE)) {
      int own = Arrays.binarySearch(members, comm.rank());
      if (total() > (sharing == Sharing.WHERE_POSSIBLE ? free / OPTIONAL_SHARE : free)) {
        return NO_ROOM;
      }
      reserve(channel, starts[own], starts[own] + sizes[own]);
      whole = channel.map(FileChannel.MapMode.READ_WRITE, 0, total(), arena);
      return MAPPED;
    } catch (NoSuchFileException onAnotherHost) {
      return NOT_FOUND;
    } catch (IOException full) {
      return NO_ROOM;
    }
  }

  /**
   * Writes every page now, because a tmpfs that ran out of pages later would kill the rank. Each
   * rank writes its own part, so that the kernel puts it on that rank's NUMA node.
   */
  private static void reserve(FileChannel channel, long start, long end) throws IOException {
    ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(RESERVE_BYTES, end - start));
    for (long at = start; at < end; ) {
      at += channel.write(zeros.clear().limit((int) Math.min(RESERVE_BYTES, end - at)), at);
    }
  }

  private long[] allGather(long... own) {
    long[] all = new long[own.length * comm.size()];
    System.arraycopy(own, 0, all, own.length * comm.rank(), own.length);
    comm.internalExchanges()
        .allGather(null, CollectiveBuffer.even(Memory.wrap(all), own.length, Primitive.LONG));
    return all;
  }

  private CallException failure(int rank, long outcome) {
    return outcome == NOT_FOUND
        ? new CallException(
            ErrorClass.RMA_SHARED,
            ("rank %d shares no memory with rank 0; first split the communicator into the ranks"
                    + " that do")
                .formatted(rank))
        : new CallException(
            ErrorClass.NO_MEM,
            "rank %d cannot have the window's %d bytes in %s. Enlarge it, or set MUSTER_SHM_DIR"
                .formatted(rank, total(), directory));
  }

  /** All parts, with any gaps between them. */
  MemorySegment whole() {
    return whole;
  }

  /** A rank's part, or null if it has none in this file. */
  @Nullable MemorySegment part(int rank) {
    int index = Arrays.binarySearch(members, rank);
    return index < 0 || sizes[index] == 0 ? null : whole.asSlice(starts[index], sizes[index]);
  }
}
