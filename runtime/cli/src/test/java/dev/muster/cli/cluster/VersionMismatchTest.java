package dev.muster.cli.cluster;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.launcher.pod.PodExec;
import dev.muster.launcher.pod.Visit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the command says when a pod's runtime is of another version. A JVM stands in for kubectl.
 */
class VersionMismatchTest {
  private static void assertFails(String message, String... javaArguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(List.of(javaArguments));
    try (KubectlProcess exec = new KubectlProcess(new ProcessBuilder(command).start())) {
      assertThatExceptionOfType(KubectlProcess.Failed.class)
          .isThrownBy(exec::awaitSuccess)
          .withMessageContaining(message)
          .withMessageContaining("Use the muster command of")
          .withMessageNotContaining("Exception")
          .matches(KubectlProcess.Failed::isInContainer, "not worth another try");
    }
  }

  @Test
  void runtimeRefusesTheFirstSubcommandOfAnOlderCommand() throws IOException {
    String classPath = System.getProperty("java.class.path");
    assertFails(
        "this command is of another version",
        "-cp",
        classPath,
        Visit.class.getName(),
        "ATTEND",
        "1");
  }

  @Test
  void runtimeThatLacksTheClassIsCalledOlder(@TempDir Path empty) throws IOException {
    assertFails("older than this command", "-cp", empty.toString(), Visit.class.getName());
  }

  /** This is how the runtime of 0.1.0 reads its first argument. */
  @Test
  void runtimeThatLacksTheSubcommandIsCalledOlder(@TempDir Path directory) throws IOException {
    Path source =
        Files.writeString(
            Files.createDirectories(directory.resolve("dev/muster/launcher/pod"))
                .resolve("Visit.java"),
            """
            package dev.muster.launcher.pod;
            class Visit {
              enum Errand { RECEIVE, SEND, ATTEND, STACKS }
              public static void main(String[] arguments) { Errand.valueOf(arguments[0]); }
            }
            """);
    assertFails(
        "older than this command",
        "-XX:TieredStopAtLevel=1",
        source.toString(),
        PodExec.Subcommand.MARKERS.name());
  }
}
