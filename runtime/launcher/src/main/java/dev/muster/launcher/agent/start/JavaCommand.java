package dev.muster.launcher.agent.start;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.distribution.JvmOptions;
import dev.muster.launcher.distribution.StartupCache;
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

/**
 * Builds a rank's {@code java} command. Muster's options go before the user's, so the user's win.
 *
 * <p>mpi.jar goes on the boot class path. The user's manifest and argument files then keep exactly
 * the meaning that java gives them, one start-up cache fits every class path, and the JVM finds the
 * main class without first reading mpi.jar's index. It also goes on the class path, for the JVMs
 * that a rank starts. There it comes first only if it must hide another mpi.jar: from the compiler
 * of a source file, or in a JVM that does not have it on the boot class path.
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
      RankResources resources,
      String directory) {
    Executable java =
        withResourcesAndUtf8(new Executable(distribution.java(), command, environment), resources);
    List<String> arguments = new ArrayList<>(java.arguments());
    String inherited = environment.getOrDefault("JDK_JAVA_OPTIONS", "");
    boolean hidden =
        inherited.contains("-cp") || inherited.contains("-class") || inherited.contains("@");
    int classPathAt = 0;
    List<String> others = new ArrayList<>();
    for (int i = 1; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (CLASS_PATH.contains(argument) && i + 1 < arguments.size()) {
        classPathAt = ++i;
      } else if (argument.startsWith(CLASS_PATH_EQUALS)) {
        arguments.set(i, "--class-path");
        arguments.add(++i, argument.substring(CLASS_PATH_EQUALS.length()));
        classPathAt = i;
      } else if (TAKE_A_VALUE.contains(argument) && i + 1 < arguments.size()) {
        others.add(argument + "=" + arguments.get(++i));
      } else {
        // The JVM treats a source file as if it had this option.
        others.add(argument.endsWith(".java") && !argument.startsWith("-") ? "--source" : argument);
        hidden |=
            argument.equals("-jar")
                || argument.startsWith("@")
                || argument.startsWith("-Djava.class.path=");
        if (!argument.startsWith("-") || argument.startsWith("--module=")) {
          break;
        }
      }
    }
    String classPath =
        classPathAt > 0 ? arguments.get(classPathAt) : environment.getOrDefault("CLASSPATH", ".");
    // From the boot class path, mpi.jar's extension for JUnit could not see JUnit.
    boolean onBootClassPath =
        hidden
            || !(classPath.contains("junit") || String.join(" ", others).contains(" org.junit."));
    String jar = distribution.mpiJar();
    String extended =
        onBootClassPath && !others.contains("--source")
            ? classPath + ":" + jar
            : jar + ":" + classPath;
    Map<String, String> variables = new LinkedHashMap<>(java.environment());
    if (classPathAt > 0) {
      arguments.set(classPathAt, extended);
    } else {
      variables.put("CLASSPATH", extended);
    }
    JvmOptions options = JvmOptions.of(others, environment).withArgumentFiles(directory);
    StartupCache kind = StartupCache.ofRank(options, environment);
    arguments.addAll(1, ownOptions(distribution, options, kind, onBootClassPath));
    arguments.set(0, distribution.java());
    return new Executable(distribution.java(), arguments, variables);
  }

  /** Returns the options that make the rank fast, as far as its other options allow. */
  private static List<String> ownOptions(
      Distribution distribution, JvmOptions others, StartupCache kind, boolean onBootClassPath) {
    List<String> options = new ArrayList<>(distribution.rankOptions());
    // The commands keep the optimising compiler out, which would leave such a JVM no compiler.
    if (others.haveFirstTier()) {
      options.add(distribution.compilerCommandsOption());
    }
    if (onBootClassPath) {
      options.add("-Xbootclasspath/a:" + distribution.mpiJar());
      Optional<String> cache = kind.find(distribution, others);
      if (cache.isPresent()) {
        options.addAll(List.of("-XX:AOTCache=" + cache.get(), "-Xlog:aot*=off,cds*=off"));
      }
    }
    return options;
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
