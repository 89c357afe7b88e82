package dev.muster.launcher.pmix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The first message of a PMIx client.
 *
 * @param version that of its library, as in 50008 for 5.0.8
 */
public record PmixHandshake(int rank, int version) {
  private static final int SIMPLE_CLIENT = 0;

  /**
   * Reads the message. It is empty unless the sender knows the job's namespace. The credential in
   * the message is only the sender's own claim of a user id, so it is ignored.
   */
  public static Optional<PmixHandshake> read(byte[] message, String namespace) {
    ByteBuffer in = ByteBuffer.wrap(message);
    try {
      string(in); // The kind of credential.
      int credentialBytes = in.getInt();
      in.position(in.position() + credentialBytes);
      if (in.get() != SIMPLE_CLIENT || !equalsInConstantTime(string(in), namespace)) {
        return Optional.empty();
      }
      return Optional.of(new PmixHandshake(in.getInt(), version(string(in))));
    } catch (BufferUnderflowException | IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /** Returns the answer that admits the client: the status of success, and the client's index. */
  public byte[] admission() {
    return ByteBuffer.allocate(2 * Integer.BYTES).putInt(0).putInt(rank).array();
  }

  private static String string(ByteBuffer in) {
    int start = in.position();
    int length = 0;
    while (in.get() != 0) {
      length++;
    }
    return ISO_8859_1.decode(in.slice(start, length)).toString();
  }

  private static int version(String text) {
    Matcher parts = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})\\.(\\d{1,2})").matcher(text);
    return parts.lookingAt()
        ? 10_000 * Integer.parseInt(parts.group(1))
            + 100 * Integer.parseInt(parts.group(2))
            + Integer.parseInt(parts.group(3))
        : 0;
  }

  private static boolean equalsInConstantTime(String given, String secret) {
    return MessageDigest.isEqual(secret.getBytes(ISO_8859_1), given.getBytes(ISO_8859_1));
  }
}
