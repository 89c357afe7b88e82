package dev.muster.launcher.pod;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/**
 * Extracts what a {@link TarWriter} wrote. It creates only files and directories, and only inside
 * the directory that it is given, whatever the stream holds.
 */
public final class TarReader {
  /** The tar library holds an entry's extended headers in memory, however long they claim to be. */
  private static final long MAX_HEADER_BYTES = 64 << 10;

  private TarReader() {}

  /**
   * Reads one archive, and nothing past its end. Each file appears whole or not at all.
   *
   * @return the names in it
   * @throws EOFException if the stream ends before the archive does
   */
  public static List<String> extract(InputStream stream, Path directory) throws IOException {
    List<String> names = new ArrayList<>();
    CheckedInput input = new CheckedInput(stream);
    TarArchiveInputStream tar = new TarArchiveInputStream(input, TarConstants.DEFAULT_RCDSIZE);
    for (TarArchiveEntry entry = next(tar, input); entry != null; entry = next(tar, input)) {
      if (!entry.isCheckSumOK()) {
        throw new IOException("the stream of files is damaged");
      }
      names.add(entry.getName().replaceFirst("/$", ""));
      Path path = EntryNames.resolve(directory, names.getLast());
      switch (entry.getLinkFlag()) {
        case TarConstants.LF_DIR -> Files.createDirectories(path);
        case TarConstants.LF_NORMAL -> extractFile(tar, path, (entry.getMode() & 0111) != 0);
        default -> throw new IOException(path + " is neither a file nor a directory");
      }
    }
    return names;
  }

  private static @Nullable TarArchiveEntry next(TarArchiveInputStream tar, CheckedInput input)
      throws IOException {
    input.allowed = MAX_HEADER_BYTES;
    TarArchiveEntry entry = tar.getNextEntry();
    input.allowed = Long.MAX_VALUE;
    return entry;
  }

  /** It writes under another name first, as several workers may share a volume. */
  private static void extractFile(InputStream content, Path file, boolean executable)
      throws IOException {
    Path part = file.resolveSibling(".muster-" + UUID.randomUUID());
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (OutputStream to = Files.newOutputStream(part, CREATE_NEW)) {
        content.transferTo(to);
      }
      if (executable) {
        String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(part));
        Files.setPosixFilePermissions(
            part, PosixFilePermissions.fromString(mode.replaceAll("r(.)-", "r$1x")));
      }
      Files.move(part, file, ATOMIC_MOVE);
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(file.toString());
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /**
   * Throws at the end of a stream, and when more than the allowed bytes are read. The tar library
   * would take an end between two entries for that of the archive, but a whole archive has a marker
   * there, and is never read past it.
   */
  private static final class CheckedInput extends InputStream {
    private final InputStream in;
    long allowed;

    CheckedInput(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      int value = in.read();
      count(value < 0 ? value : 1);
      return value;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return count(in.read(bytes, offset, length));
    }

    private int count(int bytesRead) throws IOException {
      if (bytesRead < 0) {
        throw new EOFException("the stream of files was cut short");
      }
      allowed -= bytesRead;
      if (allowed < 0) {
        throw new IOException(
            "the stream of files has a header of over " + (MAX_HEADER_BYTES >> 10) + " KiB");
      }
      return bytesRead;
    }
  }
}
