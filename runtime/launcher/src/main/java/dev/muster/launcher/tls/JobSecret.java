package dev.muster.launcher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The text that mpiexec and its agents share. It has no {@code toString} that shows it. */
public final class JobSecret {
  static final String GENERATE_COMMAND = "(umask 077; head -c 32 /dev/urandom | base64 >FILE)";
  static final int MIN_LENGTH = 32;
  private static final int MAX_BYTES = 64 << 10;

  private final String text;

  private JobSecret(String text) {
    this.text = text;
  }

  public static JobSecret random() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return new JobSecret(HexFormat.of().formatHex(bytes));
  }

  public static JobSecret read(String file) {
    return of(text(file), file);
  }

  static String text(String file) {
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw badSecret("The secret in " + file + " is over " + (MAX_BYTES >> 10) + " KiB.");
      }
      return new String(bytes, UTF_8);
    } catch (IOException unreadable) {
      throw badSecret("Cannot read the secret file " + unreadable.getMessage() + ".");
    }
  }

  /** White space around the text, and a byte order mark, are no part of the secret. */
  public static JobSecret of(String text, String source) {
    String secret = text.replace("\uFEFF", "").strip();
    if (secret.length() < MIN_LENGTH) {
      throw badSecret("The secret in " + source + " is under " + MIN_LENGTH + " characters.");
    }
    return new JobSecret(secret);
  }

  public String reveal() {
    return text;
  }

  public String redact(String output) {
    return output.replace(text, "(the secret)");
  }

  static DiagnosedException badSecret(String evidence) {
    return new DiagnosedException("BadSecret", evidence, "Make one with: " + GENERATE_COMMAND);
  }
}
