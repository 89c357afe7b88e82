package dev.muster.os;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.UUID;

/**
 * Numbers that nobody can guess. They come straight from the kernel, because {@link SecureRandom}
 * first takes 20 ms to set up its providers.
 */
public final class RandomTokens {
  private RandomTokens() {}

  public static long nextLong() {
    return read(Long.BYTES).getLong();
  }

  /** Returns 128 random bits. */
  public static UUID nextUuid() {
    ByteBuffer bits = read(2 * Long.BYTES);
    return new UUID(bits.getLong(), bits.getLong());
  }

  private static ByteBuffer read(int count) {
    byte[] bytes = new byte[count];
    try (InputStream in = new FileInputStream("/dev/urandom")) {
      if (in.readNBytes(bytes, 0, count) == count) {
        return ByteBuffer.wrap(bytes);
      }
    } catch (IOException notInThisContainer) {
      // SecureRandom has other sources.
    }
    new SecureRandom().nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }
}
