package dev.muster.io.storage;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One rank's descriptor of a file. Any thread may use it.
 *
 * <p>An interrupt would close a {@code FileChannel} for good. The asynchronous channel ignores
 * interrupts, and with {@link CallerRunsExecutor} its calls are plain {@code pread} and {@code
 * pwrite}.
 */
public final class FileStorage {
  private static final int FILL_BYTES = 1 << 20;

  private interface Work<T> {
    T run() throws IOException;
  }

  private final Path path;
  private final Set<OpenOption> access = new HashSet<>();
  private final AsynchronousFileChannel channel;
  private final boolean regular;
  private volatile boolean dirty;

  /**
   * Only a rank that {@code mayCreate} heeds {@link AccessMode#CREATE} and {@link AccessMode#EXCL}.
   */
  public FileStorage(Path path, AccessMode mode, boolean mayCreate) {
    this.path = path;
    if (!mode.has(AccessMode.WRONLY) || Files.notExists(path) || Files.isReadable(path)) {
      access.add(StandardOpenOption.READ);
    }
    if (!mode.has(AccessMode.RDONLY)) {
      access.add(StandardOpenOption.WRITE);
    }
    Set<OpenOption> options = new HashSet<>(access);
    if (mayCreate && mode.has(AccessMode.CREATE)) {
      options.add(
          mode.has(AccessMode.EXCL) ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
    }
    refuseDirectory("open", path);
    this.channel =
        attempt(
            "open", () -> AsynchronousFileChannel.open(path, options, new CallerRunsExecutor()));
    this.regular = Files.isRegularFile(path);
  }

  public static Path path(@Nullable String name) {
    if (name == null || name.isEmpty()) {
      throw new CallException(ErrorClass.BAD_FILE, "the filename is null or empty");
    }
    try {
      return Path.of(name).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new CallException(ErrorClass.BAD_FILE, "the filename is no path: " + e.getMessage());
    }
  }

  public static void delete(Path path) {
    refuseDirectory("delete", path);
    try {
      Files.delete(path);
    } catch (IOException e) {
      throw IoErrors.of("delete", path, e);
    }
  }

  private static void refuseDirectory(String verb, Path path) {
    if (Files.isDirectory(path)) {
      throw IoErrors.of(verb, path, new IOException("Is a directory"));
    }
  }

  public Path path() {
    return path;
  }

  public boolean isReadable() {
    return access.contains(StandardOpenOption.READ);
  }

  public long size() {
    return attempt("measure", channel::size);
  }

  /** Fills {@code into} unless the file ends first, and returns how many bytes it read. */
  public int read(long offset, MemorySegment into) {
    ByteBuffer buffer = into.asByteBuffer();
    int last = 0;
    while (buffer.hasRemaining() && last >= 0) {
      last = attempt("read", () -> outcome(channel.read(buffer, offset + buffer.position())));
    }
    return buffer.position();
  }

  /** Reads, and fills what lies past the end of the file with zeros. */
  public void readPadded(long offset, MemorySegment into) {
    into.asSlice(isReadable() ? read(offset, into) : 0).fill((byte) 0);
  }

  public void write(long offset, MemorySegment from) {
    ByteBuffer buffer = from.asByteBuffer();
    while (buffer.hasRemaining()) {
      attempt("write", () -> outcome(channel.write(buffer, offset + buffer.position())));
    }
    dirty = true;
  }

  /** Cuts the file short, or extends it with a hole. */
  public void resize(long size) {
    if (size > size()) {
      write(size - 1, MemorySegment.ofArray(new byte[1]));
    } else {
      attempt("truncate", () -> channel.truncate(size));
      dirty = true;
    }
  }

  /** Gives the first {@code size} bytes storage, holes included, by writing what they hold. */
  public void allocate(long size) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment fill = arena.allocate(FILL_BYTES);
      for (long at = isReadable() ? 0 : size(); at < size; at += FILL_BYTES) {
        MemorySegment part = fill.asSlice(0, Math.min(FILL_BYTES, size - at));
        readPadded(at, part);
        write(at, part);
      }
    }
  }

  /** Puts what this rank has written on the storage device. */
  public void force() {
    if (dirty && regular) {
      dirty = false;
      try {
        channel.force(false);
      } catch (IOException e) {
        dirty = true;
        throw IoErrors.of("sync", path, e);
      }
    }
  }

  /**
   * Opens and closes the file once more. That is when an NFS client drops what it has cached of a
   * file that changed, and sends what it has held back.
   */
  public void revalidate() {
    try {
      AsynchronousFileChannel.open(path, access, new CallerRunsExecutor()).close();
    } catch (NoSuchFileException | AccessDeniedException renamedOrProtected) {
      // The descriptor that we hold is still good, and there is no other way to the file.
    } catch (IOException e) {
      throw IoErrors.of("sync", path, e);
    }
  }

  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw IoErrors.of("close", path, e);
    }
  }

  private <T> T attempt(String verb, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw IoErrors.of(verb, path, e);
    }
  }

  private static int outcome(Future<Integer> complete) throws IOException {
    if (complete.state() == Future.State.FAILED) {
      throw complete.exceptionNow() instanceof IOException e
          ? e
          : new IOException(complete.exceptionNow());
    }
    return complete.resultNow();
  }
}
