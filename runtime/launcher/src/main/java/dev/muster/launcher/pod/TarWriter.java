package dev.muster.launcher.pod;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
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
import java.util.UUID;

/**
 * Files and directories as one stream, whose end is marked so that a cut is noticed. Names travel
 * as the raw paths of URIs, which keeps their bytes under any locale. Links are followed when
 * writing, and so never made when reading.
 */
public final class TarWriter {
  /** The name of the directories in which {@code muster submit} keeps files. They never travel. */
  public static final String KEPT = ".muster-kept";

  private static final int MAGIC = 0x4d424e31;
  private static final int END = 0;
  private static final int DIRECTORY = 1;
  private static final int FILE = 2;
  private static final int PROGRAM = 3;
  private static final int BUFFER_BYTES = 64 << 10;

  private final DataOutputStream out;
  private final Set<String> files = new HashSet<>();

  /** Chooses among files and directories. What is in a directory is asked about either way. */
  public interface Filter {
    boolean takes(String name, Path path) throws IOException;
  }

  /** Begins a bundle. */
  public TarWriter(OutputStream stream) throws IOException {
    out = new DataOutputStream(new BufferedOutputStream(stream, BUFFER_BYTES));
    out.writeInt(MAGIC);
  }

  /** The last part of a path, as a bundle names it. */
  public static String nameOf(Path path) {
    String raw = raw(path.toAbsolutePath().normalize());
    return raw.substring(raw.lastIndexOf('/') + 1);
  }

  /** The place of a name, which must be inside the directory. */
  public static Path resolve(Path directory, String name) throws IOException {
    Path root = directory.toRealPath();
    try {
      Path path = Path.of(URI.create("file://" + raw(root) + "/" + name));
      if (path.startsWith(root) && path.normalize().equals(path) && !path.equals(root)) {
        return path;
      }
    } catch (IllegalArgumentException _) {
      // Refused below.
    }
    throw new IOException("\"" + name + "\" is not the name of a file inside " + directory);
  }

  public void addDirectory(String name) throws IOException {
    out.write(DIRECTORY);
    out.writeUTF(name);
  }

  /** Adds a file, or a directory with all that it holds. See {@link #add(Path, String, Filter)}. */
  public List<Path> add(Path source, String name) throws IOException {
    return add(source, name, (_, _) -> true);
  }

  /**
   * Adds those parts of a file or a directory that a filter takes.
   *
   * @param name empty for a directory whose contents go at the top
   * @return what was left out for being neither, such as a pipe, or a link that leads nowhere or in
   *     a circle
   */
  public List<Path> add(Path source, String name, Filter filter) throws IOException {
    List<Path> leftOut = new ArrayList<>();
    Path top = source.toRealPath();
    int prefix = raw(top).length();
    for (Path path : walk(top, leftOut)) {
      String entry = (name + raw(path).substring(prefix)).replaceFirst("^/", "");
      boolean isFile = Files.isRegularFile(path);
      if (!isFile && !Files.isDirectory(path)) {
        leftOut.add(path);
      } else if (!entry.isEmpty() && filter.takes(entry, path)) {
        if (isFile) {
          addFile(path, entry);
        } else {
          addDirectory(entry);
        }
      }
    }
    return leftOut;
  }

  private static SortedSet<Path> walk(Path top, List<Path> circles) throws IOException {
    SortedSet<Path> paths = new TreeSet<>();
    Files.walkFileTree(
        top,
        Set.of(FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return !path.equals(top) && path.endsWith(KEPT)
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
            circles.add(path);
            return FileVisitResult.CONTINUE;
          }
        });
    return paths;
  }

  /** Ends the bundle, and leaves the stream open. */
  public void finish() throws IOException {
    out.write(END);
    out.flush();
  }

  /**
   * Reads one bundle, and nothing past it. Each file appears whole or not at all.
   *
   * @return the names in it
   */
  public static List<String> unpack(InputStream stream, Path directory) throws IOException {
    List<String> names = new ArrayList<>();
    DataInputStream in = new DataInputStream(stream);
    try {
      if (in.readInt() != MAGIC) {
        throw new IOException("the stream is no bundle of files");
      }
      for (int kind = in.readByte(); kind != END; kind = in.readByte()) {
        names.add(in.readUTF());
        Path path = resolve(directory, names.getLast());
        switch (kind) {
          case DIRECTORY -> Files.createDirectories(path);
          case FILE, PROGRAM -> unpackFile(in, path, kind == PROGRAM);
          default -> throw new IOException("the stream of files is damaged");
        }
      }
    } catch (EOFException e) {
      throw new EOFException("the stream of files was cut short");
    }
    return names;
  }

  private void addFile(Path file, String name) throws IOException {
    if (!files.add(name)) {
      throw new IOException(file + ": Another file would have the same name");
    }
    try (InputStream in = Files.newInputStream(file)) {
      long size = Files.size(file);
      boolean program =
          PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("x");
      out.write(program ? PROGRAM : FILE);
      out.writeUTF(name);
      out.writeLong(size);
      copy(in, out, size);
    } catch (EOFException e) {
      throw new IOException(file + " shrank while it was read", e);
    }
  }

  /** Several workers may be writing the same file of a shared volume. */
  private static void unpackFile(DataInputStream in, Path file, boolean program)
      throws IOException {
    Path part = file.resolveSibling(".muster-" + UUID.randomUUID());
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (OutputStream to = Files.newOutputStream(part, CREATE_NEW)) {
        copy(in, to, in.readLong());
      }
      if (program) {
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

  private static void copy(InputStream from, OutputStream to, long size) throws IOException {
    byte[] buffer = new byte[Math.clamp(size, 0, BUFFER_BYTES)];
    for (long left = size; left > 0; ) {
      int count = from.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0) {
        throw new EOFException();
      }
      to.write(buffer, 0, count);
      left -= count;
    }
  }

  private static String raw(Path path) {
    return path.toUri().getRawPath().replaceFirst("/$", "");
  }
}
