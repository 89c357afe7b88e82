package dev.muster.launcher.os;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** A file that this user's processes can read through /proc, and that goes with this process. */
public final class UnlinkedFile implements AutoCloseable {
  /** Every container can write here, though it may have no /tmp. */
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  private static final String PREFIX = "muster-unlinked-";

  private final OutputStream out;
  private final String path;

  public UnlinkedFile() throws IOException {
    Path directory =
        Files.isWritable(SHARED_MEMORY)
            ? SHARED_MEMORY
            : Path.of(System.getProperty("java.io.tmpdir"));
    Path file =
        Files.createFile(
            directory.toRealPath().resolve(PREFIX + KernelRandom.uniqueName()),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      out = new FileOutputStream(file.toFile(), true);
      path = descriptorOf(file).toString();
    } finally {
      Files.delete(file);
    }
  }

  /** Whether a path names such a file. On another host, the same path may name any other. */
  public static boolean isAt(String path) {
    try {
      return Files.readSymbolicLink(Path.of(path)).toString().contains("/" + PREFIX);
    } catch (IOException absent) {
      return false;
    }
  }

  public String path() {
    return path;
  }

  /** Adds text at the end. */
  public void write(String text) throws IOException {
    out.write(NativeText.encode(text));
  }

  private static Path descriptorOf(Path file) throws IOException {
    try (DirectoryStream<Path> open =
        Files.newDirectoryStream(Path.of("/proc/self/fd").toRealPath())) {
      for (Path descriptor : open) {
        try {
          if (Files.readSymbolicLink(descriptor).equals(file)) {
            return descriptor;
          }
        } catch (NoSuchFileException _) {
          // Another thread has closed it.
        }
      }
    }
    throw new NoSuchFileException(file + " among /proc/self/fd");
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
