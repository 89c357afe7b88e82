package dev.muster.launcher.pod;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Properties;

/**
 * A list of what a container's directory of results held before the job first ran, from its image
 * or a volume. Those files are not results. They are known by size and time: a volume may be too
 * large to read, and a file that a rank writes again with the same content is a result.
 */
public final class ResultsBaseline {
  private static final String FILE = "baseline.properties";

  /** Each file's size and time, by its name in the archive of results. */
  private final Properties stamps = new Properties();

  private ResultsBaseline() {}

  /** A baseline's length and then its bytes, so that a reader notices if it is cut short. */
  public static byte[] framed(byte[] baseline) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeInt(baseline.length);
    bytes.write(baseline);
    return bytes.toByteArray();
  }

  /** Reads what {@link #framed} gives, and nothing past it. */
  public static byte[] read(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    int length = in.readInt();
    byte[] baseline = in.readNBytes(Math.max(length, 0));
    if (baseline.length != length) {
      throw new EOFException("the list of files was cut short");
    }
    return baseline;
  }

  /**
   * Records a container's baseline, and returns it.
   *
   * @param earlier the baseline of an earlier attempt, whose results may be in the directory by
   *     now; or no bytes, to list what is there
   */
  static byte[] establish(SubmitGate gate, Path results, byte[] earlier) throws IOException {
    byte[] baseline = earlier.length > 0 ? earlier : list(results);
    Files.write(gate.directory().resolve(FILE), baseline);
    return baseline;
  }

  static ResultsBaseline recorded(SubmitGate gate) throws IOException {
    ResultsBaseline baseline = new ResultsBaseline();
    Path file = gate.directory().resolve(FILE);
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        baseline.stamps.load(in);
      }
    }
    return baseline;
  }

  boolean isUntouched(String name, Path path) throws IOException {
    String before = stamps.getProperty(name);
    return before != null && before.equals(stamp(path));
  }

  private static byte[] list(Path results) throws IOException {
    Properties stamps = new Properties();
    if (Files.isDirectory(results)) {
      new TarWriter(OutputStream.nullOutputStream())
          .add(
              results,
              "",
              (name, path) -> {
                stamps.setProperty(name, stamp(path));
                return false;
              });
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    stamps.store(bytes, "baseline"); // The comment tells an empty directory from no baseline.
    return bytes.toByteArray();
  }

  private static String stamp(Path path) throws IOException {
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    return file.isDirectory() ? "directory" : file.size() + " " + file.lastModifiedTime();
  }
}
