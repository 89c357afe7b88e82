package dev.muster.launcher.pod;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/**
 * The checksums of what was uploaded to a container, so that an unchanged copy is not taken for a
 * result.
 */
final class UploadedFiles {
  private static final String FILE = "uploads.properties";

  /** Each file's checksum, by its name in the archive. */
  private final Properties checksums = new Properties();

  private UploadedFiles() {}

  /** Notes what these names in a directory hold now. */
  static void record(SubmitGate gate, Path directory, List<String> names) throws IOException {
    Properties checksums = new Properties();
    for (String name : names) {
      checksums.setProperty(name, checksum(EntryNames.resolve(directory, name)));
    }
    try (OutputStream out = Files.newOutputStream(gate.directory().resolve(FILE))) {
      checksums.store(out, null);
    }
  }

  static UploadedFiles recorded(SubmitGate gate) throws IOException {
    UploadedFiles uploads = new UploadedFiles();
    Path file = gate.directory().resolve(FILE);
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        uploads.checksums.load(in);
      }
    }
    return uploads;
  }

  boolean has(String name) {
    return checksums.containsKey(name);
  }

  boolean isUntouched(String name, Path path) throws IOException {
    String uploaded = checksums.getProperty(name);
    return uploaded != null && uploaded.equals(checksum(path));
  }

  private static String checksum(Path path) throws IOException {
    return Files.isDirectory(path) ? "directory" : FileChecksum.of(path);
  }
}
