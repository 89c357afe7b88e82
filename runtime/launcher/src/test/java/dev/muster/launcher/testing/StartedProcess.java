package dev.muster.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A process that a test started, with its output in files. */
public record StartedProcess(Process process, Path stdoutFile, Path stderrFile) {
  /** Only a broken test waits this long. */
  static final Duration TIMEOUT = Duration.ofMinutes(3);

  public static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(20))
        .atMost(TIMEOUT)
        .until(condition);
  }

  public int exitCode() throws InterruptedException {
    assertThat(process.waitFor(TIMEOUT)).as("ended; stderr: %s", stderr()).isTrue();
    return process.exitValue();
  }

  /** The lines of stdout of a run that must succeed, and say nothing on stderr. */
  public List<String> output() throws InterruptedException {
    assertThat(exitCode()).as("exit code; stderr: %s", stderr()).isZero();
    assertThat(stderr()).isEmpty();
    return lines();
  }

  /** The stderr of a run that must fail with this code. */
  public String failure(int code) throws InterruptedException {
    assertThat(exitCode()).as("exit code; stderr: %s", stderr()).isEqualTo(code);
    return stderr();
  }

  public List<String> awaitLines(int count) {
    await(() -> read(stdoutFile).chars().filter(c -> c == '\n').count() >= count);
    return lines();
  }

  public List<String> lines() {
    return read(stdoutFile).lines().toList();
  }

  public String stderr() {
    return read(stderrFile);
  }

  public void signal(String name) throws IOException, InterruptedException {
    String kill = "kill -s " + name + " " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
