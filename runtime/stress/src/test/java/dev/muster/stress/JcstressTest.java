package dev.muster.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs this module's jcstress tests, each for {@code muster.test.millis} in one JVM. */
@Tag("slow")
@Tag("soak")
class JcstressTest {
  private static final int TESTS = 5;

  @Test
  void ringsAndGuardsShowNoForbiddenOutcome(@TempDir Path directory) throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() >= 2, "needs two CPUs");
    long millis = Long.getLong("muster.test.millis", 1000);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.add("org.openjdk.jcstress.Main");
    command.addAll(List.of("-time", Long.toString(millis)));
    command.addAll(List.of("-v -c 2 -f 1 -iters 2 -sc false -af NONE".split(" ", -1)));
    command.addAll(List.of("-strideSize 4 -strideCount 1".split(" ", -1)));
    command.addAll(List.of("-jvmArgs", "--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC"));
    Path log = directory.resolve("log");

    Process jcstress =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    boolean ended = jcstress.waitFor(Duration.ofMinutes(5).plusMillis(20 * millis));
    jcstress.descendants().forEach(ProcessHandle::destroyForcibly);
    jcstress.destroyForcibly();

    String output = Files.readString(log);
    assertThat(ended).as("an actor waits for ever: %s", output).isTrue();
    assertThat(jcstress.exitValue()).as(output).isZero();
    assertThat(output).contains(TESTS + " planned; " + TESTS + " passed, 0 failed, 0 soft errs");
  }
}
