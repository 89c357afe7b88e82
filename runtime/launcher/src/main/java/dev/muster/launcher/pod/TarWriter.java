package dev.muster.launcher.pod;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.IOUtils;

/**
 * Writes files and directories to a stream as a tar archive, for {@link TarReader}. Symbolic links
 * are followed, so the archive has none. Of a file's metadata it has only whether the file is
 * executable, so the same files always give the same bytes.
 */
public final class TarWriter {
  /** The name of the directories in which {@code muster submit} keeps files. They are left out. */
  public static final String KEPT_DIRECTORY = ".muster-kept";

  private static final int FILE_MODE = 0100644;
  private static final int EXECUTABLE_MODE = 0100755;
  private static final int BUFFER_BYTES = 64 << 10;

  private final OutputStream buffered;
  private final TarArchiveOutputStream tar;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final Set<String> files = new HashSet<>();

  /**
   * Chooses which files and directories are written. It is also asked about what is in a directory
   * that it has left out.
   */
  public interface Filter {
    boolean includes(String name, Path path) throws IOException;
  }

  /** Begins an archive. It has blocks of one record, so that nothing follows its end marker. */
  public TarWriter(OutputStream stream) {
    buffered = new BufferedOutputStream(stream, BUFFER_BYTES);
    tar = new TarArchiveOutputStream(buffered, TarConstants.DEFAULT_RCDSIZE);
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
  }

  public void addDirectory(String name) throws IOException {
    tar.putArchiveEntry(entry(name + "/"));
    tar.closeArchiveEntry();
  }

  /** Adds a file, or a directory with all that it holds. See {@link #add(Path, String, Filter)}. */
  public List<Path> add(Path source, String name) throws IOException {
    return add(source, name, (_, _) -> true);
  }

  /**
   * Adds those parts of a file or a directory that a filter includes.
   *
   * @param name empty for a directory whose contents go at the top
   * @return what was left out because it is neither a file nor a directory, such as a pipe, a
   *     dangling link or a loop of links
   */
  public List<Path> add(Path source, String name, Filter filter) throws IOException {
    List<Path> leftOut = new ArrayList<>();
    Path top = source.toRealPath();
    int prefix = EntryNames.encode(top).length();
    for (Path path : walk(top, leftOut)) {
      String entry = (name + EntryNames.encode(path).substring(prefix)).replaceFirst("^/", "");
      boolean isFile = Files.isRegularFile(path);
      if (!isFile && !Files.isDirectory(path)) {
        leftOut.add(path);
      } else if (!entry.isEmpty() && filter.includes(entry, path)) {
        if (isFile) {
          addFile(path, entry);
        } else {
          addDirectory(entry);
        }
      }
    }
    return leftOut;
  }

  private static SortedSet<Path> walk(Path top, List<Path> linkLoops) throws IOException {
    SortedSet<Path> paths = new TreeSet<>();
    Files.walkFileTree(
        top,
        Set.of(FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return !path.equals(top) && path.endsWith(KEPT_DIRECTORY)
                ? FileVisitResult.SKIP_SUBTREE
                : visitFile(path, attributes);
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            paths.add(path);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
            if (!(e instanceof FileSystemLoopException)) {
              throw e;
            }
            linkLoops.add(path);
            return FileVisitResult.CONTINUE;
          }
        });
    return paths;
  }

  /** Ends the archive, and leaves the stream open. */
  public void finish() throws IOException {
    tar.finish();
    buffered.flush(); // The library does not pass a flush on.
  }

  private void addFile(Path file, String name) throws IOException {
    if (!files.add(name)) {
      throw new IOException(file + ": Another file would have the same name");
    }
    try (InputStream in = Files.newInputStream(file)) {
      TarArchiveEntry entry = entry(name);
      entry.setSize(Files.size(file));
      boolean executable =
          PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("x");
      entry.setMode(executable ? EXECUTABLE_MODE : FILE_MODE);
      tar.putArchiveEntry(entry);
      if (IOUtils.copyLarge(in, tar, 0, entry.getSize(), buffer) < entry.getSize()) {
        throw new IOException(file + " shrank while it was read");
      }
      tar.closeArchiveEntry();
    }
  }

  private static TarArchiveEntry entry(String name) {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setModTime(0);
    return entry;
  }
}
