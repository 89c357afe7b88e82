package dev.muster.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.AotTraining;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * The test's classes, and a cache of them like the one that make-caches gives a distribution. The
 * tests start hundreds of JVMs, which would otherwise spend most of their time loading classes.
 *
 * @param options the text of a jvm.options
 */
public record CachedClassPath(String classPath, String options) {
  private static final Path HOME = Path.of("target/cached-class-path").toAbsolutePath();

  /**
   * The options without a cache, whose classes would win over any that a test puts first on the
   * class path.
   */
  public static final String UNCACHED =
      """
      -Xmx64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
      --enable-native-access=ALL-UNNAMED -Djdk.internal.foreign.DowncallLinker.USE_SPEC=false
      """;

  private static CachedClassPath made;

  static synchronized CachedClassPath get() throws Exception {
    if (made == null) {
      Files.createDirectories(HOME.resolve("lib/muster"));
      Files.writeString(HOME.resolve("lib/muster/jvm.options"), UNCACHED);
      String classPath = asJars();
      runTrainingJob(classPath);
      java("-XX:AOTMode=create", "-XX:AOTCache=cache", "-cp", classPath);
      made =
          new CachedClassPath(classPath, UNCACHED + "'-XX:SharedArchiveFile=" + HOME + "/cache'\n");
    }
    return made;
  }

  /** A cache takes no classes from directories. */
  private static String asJars() {
    List<String> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.isEmpty()
          || entry.matches(".*/(junit|jqwik|archunit|assertj|byte-buddy).*\\.jar")) {
        continue;
      }
      String jar = entry;
      if (Files.isDirectory(Path.of(entry))) {
        jar = HOME.resolve(jars.size() + ".jar").toString();
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "-c0f", jar, "-C", entry, ".")).isZero();
      }
      jars.add(jar);
    }
    return String.join(File.pathSeparator, jars);
  }

  /** The second host is this one too, so that the cache has the classes of TLS. */
  private static void runTrainingJob(String classPath) throws Exception {
    Path login =
        Files.writeString(
            HOME.resolve("login"),
            "#!/bin/sh\nSSH_CONNECTION='127.0.0.1 1 127.0.0.1 22' exec /bin/sh\n");
    assertThat(login.toFile().setExecutable(true)).isTrue();
    java(
        "-XX:AOTMode=record",
        "-Dmuster.home=" + HOME,
        "-cp",
        classPath,
        AotTraining.class.getName(),
        "-bootstrap",
        "ssh",
        "-bootstrap-exec",
        login.toString(),
        "-hosts",
        "localhost,training.invalid",
        "echo");
  }

  private static void java(String... arguments) throws Exception {
    List<String> java =
        List.of(ProcessFixture.JAVA, "@lib/muster/jvm.options", "-XX:AOTConfiguration=training");
    ProcessBuilder builder =
        new ProcessBuilder(ProcessFixture.concat(java, List.of(arguments)))
            .directory(HOME.toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("MUSTER_CONNECT_TIMEOUT", "80");
    Process process = builder.start();
    process.getOutputStream().close();
    String output = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as(output).isZero();
  }
}
