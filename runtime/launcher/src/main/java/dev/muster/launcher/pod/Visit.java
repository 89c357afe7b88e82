package dev.muster.launcher.pod;

/**
 * The main class of {@link PodExec}. The muster command of every release starts it by this name, so
 * the name must not change.
 */
public final class Visit {
  private Visit() {}

  public static void main(String[] arguments) {
    PodExec.run(arguments);
  }
}
