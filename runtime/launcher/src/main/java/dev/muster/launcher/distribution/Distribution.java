package dev.muster.launcher.distribution;

import dev.muster.launcher.os.Executable;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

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

  /** The variables from which a JVM takes options. */
  public static final List<String> JVM_OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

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

  /** The options with which the JVM of a Java rank runs Muster's message path at full speed. */
  public List<String> rankOptions() {
    return List.of(
        "@" + home + "/lib/muster/rank.options",
        "-Dmuster.home=" + home,
        "-XX:CompileCommandFile=" + home + "/lib/muster/compiler.commands");
  }

  /** The options of a JVM for mpiexec or an agent, whose class path begins with the launcher. */
  public List<String> toolOptions() {
    List<String> options =
        new ArrayList<>(List.of("@" + home + "/lib/muster/jvm.options", "-Dmuster.home=" + home));
    cache("launcher", home + "/lib/muster/muster-launcher.jar", System.getenv())
        .ifPresent(cache -> options.add("-XX:SharedArchiveFile=" + cache));
    return options;
  }

  /**
   * Returns a start-up cache that make-caches wrote. The result is empty if the JVM might refuse
   * the file, because it would then start without even its default cache.
   *
   * @param jar the jar that the cache was made from, and whose modification time it was given
   */
  public Optional<String> cache(String name, String jar, Map<String, String> environment) {
    File cache =
        new File(
            home + "/lib/muster/cache/" + System.getProperty("java.version") + "/" + name + ".aot");
    for (String variable : JVM_OPTION_VARIABLES) {
      if (!environment.getOrDefault(variable, "").isEmpty()) {
        return Optional.empty();
      }
    }
    return cache.exists() && cache.lastModified() == new File(jar).lastModified()
        ? Optional.of(cache.getPath())
        : Optional.empty();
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
