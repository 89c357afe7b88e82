package dev.muster.launcher.os;

import dev.muster.os.Libc;

/** The C library's locales on this host. */
public final class Locales {
  private static final int LC_CTYPE_MASK = 1;

  private Locales() {}

  public static boolean isInstalled(String name) {
    try (NativeBuffers memory = new NativeBuffers()) {
      long locale = Libc.callForPointer("newlocale", LC_CTYPE_MASK, memory.string(name), 0);
      if (locale != 0) {
        Libc.call("freelocale", locale);
      }
      return locale != 0;
    }
  }
}
