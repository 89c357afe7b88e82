package dev.muster.launcher.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A kind of file that users write for mpiexec.
 *
 * @param kind what messages call such a file
 * @param reason the reason in the diagnoses about such a file
 */
public record TextFile(String kind, String reason, int limitBytes) {
  /** Reads no more than the limit, so the file may be a pipe or a device. */
  public String read(String file) {
    byte[] bytes;
    try (InputStream in = new FileInputStream(file)) {
      bytes = in.readNBytes(limitBytes + 1);
    } catch (IOException unreadable) {
      throw error("Cannot read the " + kind + " " + unreadable.getMessage() + ".", "");
    }
    if (bytes.length > limitBytes) {
      throw error(file + " is over a " + kind + "'s limit of " + (limitBytes >> 20) + " MiB.", "");
    }
    return new String(bytes, UTF_8);
  }

  /** The lines of a file's text, whatever ends them, with no byte order mark. */
  public Iterable<String> lines(String file, String text) {
    if (text.indexOf('\0') >= 0) {
      throw error(file + " is not UTF-8 text.", "Save it as UTF-8, not UTF-16.");
    }
    return () -> text.replace("\uFEFF", "").lines().iterator();
  }

  public DiagnosedException error(String evidence, String remedy) {
    return new DiagnosedException(reason, evidence, remedy);
  }

  /** A user's text as a message shows it. */
  public static String quote(String text) {
    return "\"" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "\"";
  }
}
