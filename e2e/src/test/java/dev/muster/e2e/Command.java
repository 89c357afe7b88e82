package dev.muster.e2e;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program that has run to its end. */
record Command(List<String> words, int exitCode, String out, String err) {
  /** The repository's root: tests run in their module's directory. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static Command run(String... words) {
    return run(Map.of(), "", List.of(words));
  }

  static Command run(Map<String, String> environment, String input, List<String> words) {
    try {
      Path files = Files.createTempDirectory(Path.of("target"), "command");
      Path in = Files.writeString(files.resolve("in"), input);
      Path out = files.resolve("out");
      Path err = files.resolve("err");
      ProcessBuilder builder =
          new ProcessBuilder(words)
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().putAll(environment);
      Process process = builder.start();
      if (!process.waitFor(20, MINUTES)) {
        process.destroyForcibly().waitFor();
      }
      Command done =
          new Command(words, process.exitValue(), Files.readString(out), Files.readString(err));
      for (Path file : List.of(in, out, err, files)) {
        Files.delete(file);
      }
      return done;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Whether each program, given by its name or its path, can be run. */
  static boolean areInstalled(String... programs) {
    return Stream.of(programs)
        .allMatch(program -> run("sh", "-c", "command -v \"$0\"", program).exitCode() == 0);
  }

  /** The output of a command that must have succeeded. */
  String succeeded() {
    assertThat(exitCode).as("the exit code of %s%n%s%s", words, out, err).isZero();
    return out;
  }

  /** The error output of a command that must have failed. */
  String failed() {
    assertThat(exitCode).as("the exit code of %s%n%s%s", words, out, err).isNotZero();
    return err;
  }
}
