package dev.muster.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the artifact, which the build has installed in a repository that holds nothing else. */
class ArtifactIT {
  private static final String VERSION = System.getProperty("muster.version");
  private static final Path REPOSITORY = path("muster.repository");

  @TempDir Path scratch;
  private final List<Path> links = new ArrayList<>();

  /** JUnit would warn of each link that it found in the temporary directory. */
  @AfterEach
  void removeLinks() throws IOException {
    for (Path link : links) {
      Files.delete(link);
    }
  }

  private static Path path(String property) {
    return Path.of(System.getProperty(property)).normalize();
  }

  private static Path file(String ending) {
    return REPOSITORY.resolve(
        "dev/muster/muster-mpi/" + VERSION + "/muster-mpi-" + VERSION + ending);
  }

  private static List<String> entries(String ending) throws IOException {
    try (ZipFile jar = new ZipFile(file(ending).toFile())) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }

  @Test
  void bringsNothingThatCouldClashWithAUsersLibraries() throws IOException {
    assertThat(file(".pom")).content().doesNotContain("<dependency>", "<parent>");
    assertThat(entries(".jar"))
        .contains("mpi/MPI.class")
        .allMatch(name -> name.matches("(mpi|dev/muster|META-INF)/.*"));
  }

  @Test
  void hasSourcesAndJavadocWithACommunicatorsCallsOnOnePage() throws IOException {
    assertThat(entries("-sources.jar")).contains("mpi/Comm.java", "dev/muster/engine/Engine.java");
    assertThat(entries("-javadoc.jar")).contains("dev/muster/junit/Ranks.html");
    try (ZipFile jar = new ZipFile(file("-javadoc.jar").toFile())) {
      byte[] page = jar.getInputStream(jar.getEntry("mpi/Comm.html")).readAllBytes();
      assertThat(new String(page, UTF_8).contains("id=\"allReduce(double[],mpi.Op)\"")).isTrue();
    }
  }

  @Test
  void projectOutsideTheCheckoutBuildsAndRunsItsTestOnRanks() throws Exception {
    Path example = path("muster.checkout").resolve("examples/maven-project");
    run("cp", "-r", example + "/pom.xml", example + "/src", ".");
    String maven = path("maven.home").resolve("bin/mvn").toString();
    assertThat(run(maven, "--batch-mode", "-Dmaven.repo.local=" + localRepository(), "package"))
        .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain("WARNING");
  }

  /**
   * Returns a repository with the test's own copy of Muster's group. The other groups are links, so
   * that the plugins are not downloaded again.
   */
  private Path localRepository() throws IOException {
    Path local = Files.createDirectory(scratch.resolve("repository"));
    links.add(Files.createSymbolicLink(local.resolve("dev"), REPOSITORY.resolve("dev")));
    try (Stream<Path> groups = Files.list(path("maven.downloads"))) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        links.add(Files.createSymbolicLink(local.resolve(group.getFileName()), group));
      }
    }
    return local;
  }

  private String run(String... command) throws IOException, InterruptedException {
    Path log = scratch.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder
        .environment()
        .put(
            "MAVEN_OPTS",
            "--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow");
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      boolean succeeded = process.waitFor(Duration.ofMinutes(5)) && process.exitValue() == 0;
      String output = Files.readString(log);
      assertThat(succeeded).as(output).isTrue();
      return output;
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
