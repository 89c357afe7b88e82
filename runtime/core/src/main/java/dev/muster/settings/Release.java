package dev.muster.settings;

import java.util.Objects;

/** The version of Muster, from the manifest of its jar. */
public final class Release {
  private Release() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
