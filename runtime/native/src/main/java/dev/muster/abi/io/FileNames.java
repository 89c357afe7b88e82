package dev.muster.abi.io;

import dev.muster.abi.argument.StringPointer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Turns the program's name for a file into a path. */
final class FileNames {
  /** A program for MPICH may name a driver, as in {@code ufs:data}. These all have POSIX paths. */
  private static final Pattern DRIVER =
      Pattern.compile("^(?i)(ufs|nfs|xfs|gpfs|lustre|panfs|pvfs2|ime|quobyte):");

  private FileNames() {}

  /**
   * Returns an absolute path, because the JVM does not notice when the program changes its
   * directory. The path has the name's bytes, whatever they are and whatever the locale is. Only a
   * URI can give that.
   */
  static Path path(String name) {
    String file = DRIVER.matcher(name).replaceFirst("");
    if (file.isEmpty()) {
      throw new CallException(ErrorClass.BAD_FILE, "the filename is empty");
    }
    StringBuilder uri = new StringBuilder(file.startsWith("/") ? "file://" : workingDirectory());
    for (byte each : StringPointer.encode(file)) {
      uri.append(each == '/' ? "/" : "%" + HexFormat.of().toHexDigits(each));
    }
    return Path.of(URI.create(uri.toString()));
  }

  private static String workingDirectory() {
    try {
      String uri = Files.readSymbolicLink(Path.of("/proc/self/cwd")).toUri().toString();
      return uri.endsWith("/") ? uri : uri + "/";
    } catch (IOException e) {
      throw new CallException(
          ErrorClass.BAD_FILE, "the working directory cannot be read: " + e.getMessage());
    }
  }
}
