package dev.muster.launcher.testing;

/** A rank that needs both mpi.jar and its own class path. */
public final class JvmFactsRank {
  private JvmFactsRank() {}

  public static void main(String[] arguments) throws ClassNotFoundException {
    Class.forName("dev.muster.settings.Setting");
    System.out.println(String.join(",", arguments));
    System.out.println(JvmFactsRank.class.getModule().isNativeAccessEnabled());
    System.out.println(Runtime.getRuntime().availableProcessors());
    System.out.println(Runtime.getRuntime().maxMemory() >> 20);
  }
}
