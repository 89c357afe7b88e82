package dev.muster.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A user's shell, in an empty directory, with the distribution on PATH. It fails any test that
 * leaves a process, shared memory or a temporary file behind.
 */
final class Terminal implements BeforeEachCallback, AfterEachCallback {
  static final Duration TIMEOUT = Duration.ofMinutes(5);

  /**
   * This value is in the environment of every process that this terminal starts, and of their
   * children.
   */
  private final String mark = UUID.randomUUID().toString();

  private final Map<String, String> environment = new HashMap<>();
  private Path scratch;
  private Path sharedMemory;

  /** What a command printed, and its exit code. */
  record Result(int code, String out, String err) {
    Result succeeded() {
      assertThat(code).as("exit code of %s", this).isZero();
      return this;
    }

    List<String> lines() {
      return out.lines().toList();
    }
  }

  /** A command that may still be running. */
  record Running(Process process, Path out, Path err) {
    /** Waits for this many lines on stdout, and returns them. */
    List<String> awaitLines(int count) throws IOException {
      await().atMost(TIMEOUT).until(() -> !process.isAlive() || lineEnds() >= count);
      assertThat(lineEnds()).as(Files.readString(err)).isGreaterThanOrEqualTo(count);
      return Files.readAllLines(out);
    }

    private long lineEnds() throws IOException {
      return Files.readString(out).chars().filter(c -> c == '\n').count();
    }

    Result finish() throws IOException, InterruptedException {
      return finish(TIMEOUT);
    }

    Result finish(Duration timeout) throws IOException, InterruptedException {
      boolean ended = process.waitFor(timeout);
      assertThat(ended).as("still running; stderr: %s", Files.readString(err)).isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    scratch = Files.createTempDirectory("terminal").toRealPath();
    sharedMemory = Files.createTempDirectory(Path.of("/dev/shm"), "terminal");
    Files.createDirectory(directory());
    export("TERMINAL_MARK", mark);
    export("PATH", Built.HOME.resolve("bin") + ":" + System.getenv("PATH"));
    export("JAVA_HOME", Built.JDK.toString());
    export("TMPDIR", Files.createDirectory(scratch.resolve("tmp")).toString());
    export("MUSTER_SHM_DIR", sharedMemory.toString());
    export("MUSTER_CONNECT_TIMEOUT", "120"); // Beside other tests, a JVM may take long to start.
  }

  Path directory() {
    return scratch.resolve("work");
  }

  Terminal export(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Path write(String name, String text) throws IOException {
    Path file = directory().resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Starts a line of sh, in which the arguments are $1, $2 and so on. */
  Running start(String line, Object... arguments) throws IOException {
    Path out = Files.createTempFile(scratch, "out", "");
    Path err = Files.createTempFile(scratch, "err", "");
    // Through a file, so that the line is UTF-8 whatever this JVM's locale.
    Path script = Files.writeString(Files.createTempFile(scratch, "line", ""), line);
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of("sh", script), Arrays.stream(arguments))
                    .map(Object::toString)
                    .toList())
            .directory(directory().toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("MUSTER_.*|CLASSPATH"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    return new Running(process, out, err);
  }

  Result run(String line, Object... arguments) throws IOException, InterruptedException {
    return start(line, arguments).finish();
  }

  /** The processes that this terminal started, however far down, and that are still alive. */
  List<ProcessHandle> processes() {
    return ProcessHandle.allProcesses().filter(this::isMarked).toList();
  }

  private boolean isMarked(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
          .contains(mark);
    } catch (IOException _) {
      return false; // It has ended, or is another user's.
    }
  }

  /**
   * Waits for all processes to end. It is for a command that was killed, and so could not wait for
   * its children.
   */
  void awaitNoProcess() {
    await().atMost(TIMEOUT).until(() -> processes().isEmpty());
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException, InterruptedException {
    List<ProcessHandle> left = processes();
    try {
      assertThat(left).map(ProcessHandle::info).as("processes left").isEmpty();
      assertThat(sharedMemory).isEmptyDirectory();
      assertThat(scratch.resolve("tmp")).isEmptyDirectory();
    } finally {
      left.forEach(ProcessHandle::destroyForcibly);
      new ProcessBuilder("rm", "-rf", scratch.toString(), sharedMemory.toString())
          .start()
          .waitFor();
    }
  }
}
