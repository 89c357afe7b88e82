package dev.muster.launcher.pod;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * The names of files in an archive. They are percent-encoded, as the path of a URI is. That is the
 * only form in which the JDK keeps every byte of a file's name, whatever the locale at either end.
 */
public final class EntryNames {
  private EntryNames() {}

  /** The last part of a path, as an entry's name. */
  public static String of(Path path) {
    String encoded = encode(path.toAbsolutePath().normalize());
    return encoded.substring(encoded.lastIndexOf('/') + 1);
  }

  /**
   * The path that a name has in a directory.
   *
   * @throws IOException if that path is not inside the directory
   */
  public static Path resolve(Path directory, String name) throws IOException {
    Path root = directory.toRealPath();
    try {
      Path path = Path.of(URI.create("file://" + encode(root) + "/" + name));
      if (path.startsWith(root) && path.normalize().equals(path) && !path.equals(root)) {
        return path;
      }
    } catch (IllegalArgumentException _) {
      // Refused below.
    }
    throw new IOException("\"" + name + "\" is not the name of a file inside " + directory);
  }

  /** An absolute path, encoded, with no slash at its end. */
  static String encode(Path path) {
    return path.toUri().getRawPath().replaceFirst("/$", "");
  }
}
