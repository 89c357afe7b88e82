package dev.muster.launcher.pod;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * A checksum that tells whether a file's content has changed, whatever its times say. Two CRCs give
 * 64 bits at the speed of the disk, even on a JVM that has only its first-tier compiler.
 */
public final class FileChecksum {
  private FileChecksum() {}

  public static String of(Path file) throws IOException {
    CRC32 one = new CRC32();
    CRC32C other = new CRC32C();
    try (InputStream in =
        new CheckedInputStream(new CheckedInputStream(Files.newInputStream(file), one), other)) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return size + ":" + Long.toHexString(one.getValue() << 32 | other.getValue());
    }
  }
}
