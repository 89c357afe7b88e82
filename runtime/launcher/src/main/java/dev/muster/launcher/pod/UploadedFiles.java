package dev.muster.launcher.pod;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** What was uploaded to a container, so that an untouched copy is not taken for a result. */
final class UploadedFiles {
  private static final String FILE = "uploads.properties";

  /** By their names in the bundle. */
  private final Properties fingerprints = new Properties();

  private UploadedFiles() {}

  /** Notes what these names in a directory hold now. */
  static void record(SubmitGate gate, Path directory, List<String> names) throws IOException {
    Properties fingerprints = new Properties();
    for (String name : names) {
      fingerprints.setProperty(name, fingerprint(TarWriter.resolve(directory, name)));
    }
    try (OutputStream out = Files.newOutputStream(gate.directory().resolve(FILE))) {
      fingerprints.store(out, null);
    }
  }

  static UploadedFiles recorded(SubmitGate gate) throws IOException {
    UploadedFiles uploads = new UploadedFiles();
    Path file = gate.directory().resolve(FILE);
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        uploads.fingerprints.load(in);
      }
    }
    return uploads;
  }

  boolean has(String name) {
    return fingerprints.containsKey(name);
  }

  boolean isUntouched(String name, Path path) throws IOException {
    String uploaded = fingerprints.getProperty(name);
    return uploaded != null && uploaded.equals(fingerprint(path));
  }

  private static String fingerprint(Path path) throws IOException {
    return Files.isDirectory(path) ? "directory" : FileChecksum.of(path);
  }
}
