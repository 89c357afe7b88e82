package dev.muster.settings;

/** The release of Muster that this process runs. */
public final class Release {
  private Release() {}

  /**
   * The project's version, as in pom.xml. It is written out here, since reading a jar's manifest
   * would add 4 ms to every start. CommandIT fails if the two differ.
   */
  public static String version() {
    return "0.2.0";
  }
}
