package dev.muster.launcher.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Random names from the kernel. The JDK's {@code UUID} would first load its security providers,
 * which is slow.
 */
public final class KernelRandom {
  private KernelRandom() {}

  /** 32 random hexadecimal digits. */
  public static String uniqueName() {
    try {
      byte[] uuid = Files.readAllBytes(Path.of("/proc/sys/kernel/random/uuid"));
      return new String(uuid, UTF_8).strip().replace("-", "");
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
