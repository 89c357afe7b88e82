package dev.muster.launcher.agent.start;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.os.AddressSpace;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Locales;
import dev.muster.launcher.resources.ResourceDivider.RankResources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Builds a rank's {@code java} command. Muster's options go before the user's, so the user's win.
 *
 * <p>mpi.jar goes first on the class path. With {@code -jar} there is no class path to add to, and
 * an argument file may hide one. There it goes on the boot class path, so that the user's manifest
 * and files keep exactly the meaning that java gives them.
 */
final class JavaCommand {
  /** The rest is for the JVM itself, for direct buffers and for shared memory. */
  private static final String HEAP_PERCENT = "70.0";

  private static final String CLASS_PATH_EQUALS = "--class-path=";
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--add-exports",
          "--add-opens",
          "--add-reads",
          "--limit-modules",
          "--patch-module",
          "--enable-native-access",
          "--source");

  /**
   * Matches the arguments with which the JVM accepts the start-up cache. They name no Java agent,
   * module or collector, and no heap over 30 GiB.
   */
  private static final Pattern CACHE_COMPATIBLE =
      Pattern.compile(
          "-cp|-classpath|--class-path(=.*)?|-jar|-ea|-D.*|-Xs[sS].*|-Xm[sxn](\\d{1,4}[mM]|[12]?\\d[gG])|[^-@].*(?<!\\.java)");

  private static final long MAX_CACHED_MEMORY = 42L << 30;

  /** What a JVM maps whatever its options: its libraries, its modules and its threads' stacks. */
  private static final long FIXED_ADDRESS_SPACE = 600L << 20;

  /** What glibc reserves for each arena of malloc. It makes up to eight for each CPU. */
  private static final long ARENA = 64L << 20;

  private JavaCommand() {}

  /** Builds the command for the bare word {@code java}, which means Muster's JVM with mpi.jar. */
  static Executable bundled(
      Distribution distribution,
      List<String> command,
      Map<String, String> environment,
      RankResources resources) {
    List<String> arguments = new ArrayList<>(command);
    String first = distribution.mpiJar() + ":";
    String inherited = environment.getOrDefault("JDK_JAVA_OPTIONS", "");
    boolean hidden =
        inherited.contains("-cp") || inherited.contains("-class") || inherited.contains("@");
    boolean given = false;
    boolean ordinary = resources.memory() < MAX_CACHED_MEMORY;
    for (int i = 1; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      ordinary &= CACHE_COMPATIBLE.matcher(argument).matches();
      if (CLASS_PATH.contains(argument) && i + 1 < arguments.size()) {
        i++;
        arguments.set(i, first + arguments.get(i));
        given = true;
      } else if (argument.startsWith(CLASS_PATH_EQUALS)) {
        arguments.set(
            i, CLASS_PATH_EQUALS + first + argument.substring(CLASS_PATH_EQUALS.length()));
        given = true;
      } else if (TAKE_A_VALUE.contains(argument)) {
        i++;
      } else if (argument.startsWith("-Djava.class.path=")) {
        hidden = true;
      } else if (argument.equals("-jar") || argument.startsWith("@")) {
        hidden = true;
        break;
      } else if (!argument.startsWith("-") || argument.startsWith("--module=")) {
        break;
      }
    }
    Map<String, String> variables = new LinkedHashMap<>(environment);
    if (!given) {
      variables.put("CLASSPATH", first + environment.getOrDefault("CLASSPATH", "."));
    }
    if (hidden) {
      arguments.add(1, "-Xbootclasspath/a:" + distribution.mpiJar());
    }
    Optional<String> cache =
        distribution.cache(hidden ? "jar" : "rank", distribution.mpiJar(), environment);
    if (ordinary && cache.isPresent()) {
      arguments.addAll(1, List.of("-XX:AOTCache=" + cache.get(), "-Xlog:aot*=off,cds*=off"));
    }
    arguments.addAll(1, distribution.rankOptions());
    arguments.set(0, distribution.java());
    return withResourcesAndUtf8(
        new Executable(distribution.java(), arguments, variables), resources);
  }

  /** Gives any JVM its share of the CPUs and memory, and UTF-8. */
  static Executable withResourcesAndUtf8(Executable java, RankResources resources) {
    return JavaEncoding.withUtf8(withResources(java, resources), Locales::isInstalled);
  }

  /** {@code -Xmx} outranks these options wherever it is given. */
  private static Executable withResources(Executable java, RankResources resources) {
    String inherited = inheritedOptions(java);
    List<String> ours = new ArrayList<>();
    add(ours, inherited, "ActiveProcessorCount=", String.valueOf(resources.cpus()));
    Map<String, String> environment = new LinkedHashMap<>(java.environment());
    long memory = resources.memory();
    OptionalLong limit = AddressSpace.limit();
    if (limit.isPresent()) {
      // Each of these is reserved whole at the start, and is by default sized for no limit.
      long part = limit.getAsLong() / 16;
      memory = Math.min(memory, (limit.getAsLong() - FIXED_ADDRESS_SPACE) / 3 * 2);
      // The JVM warns of a size that is no multiple of 16 MiB.
      long mebibytes = Math.ceilDiv(part, 16 << 20) * 16;
      add(ours, inherited, "CompressedClassSpaceSize=", Math.min(mebibytes, 1024) + "m");
      add(ours, inherited, "ReservedCodeCacheSize=", Math.min(mebibytes, 240) + "m");
      if (part / ARENA < 8L * resources.hostCpus()) {
        environment.putIfAbsent("MALLOC_ARENA_MAX", String.valueOf(Math.max(1, part / ARENA)));
      }
    }
    add(ours, inherited, "MaxRAM=", String.valueOf(memory));
    add(ours, inherited, "MaxRAMPercentage=", HEAP_PERCENT);
    if (!inherited.contains("PerfDisableSharedMem")) {
      // This avoids a file in /tmp, which may be read-only, and where a killed JVM would leave the
      // file.
      ours.add("-XX:+PerfDisableSharedMem");
    }
    List<String> arguments = new ArrayList<>(java.arguments());
    arguments.addAll(1, ours);
    return new Executable(java.file(), arguments, environment);
  }

  /**
   * Returns the options that the environment gives. A JVM reads them before its command line, so
   * they cannot override Muster's.
   */
  static String inheritedOptions(Executable java) {
    return java.environment().getOrDefault("JAVA_TOOL_OPTIONS", "")
        + java.environment().getOrDefault("JDK_JAVA_OPTIONS", "");
  }

  private static void add(List<String> options, String inherited, String name, String value) {
    if (!inherited.contains("-XX:" + name)) {
      options.add("-XX:" + name + value);
    }
  }
}
