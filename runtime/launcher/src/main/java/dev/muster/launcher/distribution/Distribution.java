package dev.muster.launcher.distribution;

import dev.muster.launcher.os.Executable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where Muster and its JVM are installed. */
public record Distribution(String home, String javaHome) {
  public static final String HOME_VARIABLE = "MUSTER_HOME";

  /**
   * The libraries of MPICH and Intel MPI that Muster's, under the same names, can replace. Each
   * comes after those that it needs.
   */
  public static final List<String> MPICH_LIBRARIES =
      List.of(
          "libmpi.so.12",
          "libmpich.so.12",
          "libmpifort.so.12",
          "libmpichfort.so.12",
          "libmpicxx.so.12",
          "libmpichcxx.so.12",
          "libmpi_abi.so.1");

  public static Distribution running() {
    return new Distribution(
        Objects.requireNonNull(System.getProperty("muster.home"), "-Dmuster.home is not set"),
        System.getProperty("java.home"));
  }

  public String java() {
    return javaHome + "/bin/java";
  }

  public String mpiJar() {
    return home + "/lib/mpi.jar";
  }

  /** The options that the JVM of a Java rank needs for Muster's fast calls, and for its caches. */
  public List<String> rankOptions() {
    return List.of("@" + home + "/lib/muster/rank.options", "-Dmuster.home=" + home);
  }

  /** The option that has the JVM of a rank compile the message path early, in its first tier. */
  public String compilerCommandsOption() {
    return "-XX:CompileCommandFile=" + home + "/lib/muster/compiler.commands";
  }

  /** The options of a JVM for mpiexec or an agent on any host. */
  public List<String> toolOptions() {
    return List.of("@" + home + "/lib/muster/jvm.options", "-Dmuster.home=" + home);
  }

  /** The same for this host, with its cache. The class path must begin with the launcher. */
  public List<String> localToolOptions() {
    List<String> options = new ArrayList<>(toolOptions());
    StartupCache.LAUNCHER
        .find(this, JvmOptions.of(List.of(), System.getenv()))
        .ifPresent(cache -> options.add("-XX:SharedArchiveFile=" + cache));
    return options;
  }

  /** The environment, with Muster's commands and its JVM first on the path. */
  public Map<String, String> onPath(Map<String, String> environment) {
    Map<String, String> result = new LinkedHashMap<>(environment);
    String path = environment.getOrDefault("PATH", Executable.DEFAULT_PATH);
    result.put("PATH", home + "/bin:" + javaHome + "/bin:" + path);
    result.put(HOME_VARIABLE, home);
    return result;
  }
}
