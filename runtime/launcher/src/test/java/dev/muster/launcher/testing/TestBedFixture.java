package dev.muster.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A base for tests whose script runs many commands on one test bed, and leaves each one's output in
 * a file.
 */
public abstract class TestBedFixture extends ProcessFixture {
  /** What a job's random secret looks like. */
  public static final String SECRET = "[0-9a-f]{64}";

  /** Makes a rank fail if a secret is in the command or environment of any process of its host. */
  public static final String NO_SECRET_IN_PS =
      "! grep -saE '" + SECRET + "' /proc/[0-9]*/{cmdline,environ} || exit 8\n";

  /** {@code try NAME COMMAND...} keeps its output and then its exit code for {@link #outcome}. */
  public static final String TRY =
      """
      PATH=$PWD/bin:$PATH
      try() { "${@:2}" >"$1.out" 2>&1 </dev/null; echo "exit $?" >>"$1.out"; }
      """;

  /** Puts a program into the directory that {@link #TRY} has first on the path. */
  public Path program(String name, String script) throws IOException {
    Files.createDirectories(directory.resolve("bin"));
    return Files.setPosixFilePermissions(
        write("bin/" + name, "#!/bin/bash\n" + script),
        PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Makes a program of a main class. */
  public void program(String name, List<String> command) throws IOException {
    program(
        name,
        command.stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" ", "exec ", " \"$@\"\n")));
  }

  public Path key(String name, String text) throws IOException {
    return Files.setPosixFilePermissions(
        write(name, text), PosixFilePermissions.fromString("rw-------"));
  }

  /** Runs a script to its end, on host1 of a test bed, with {@code mpiexec} on its path. */
  public void onTestBed(String testBed, int hosts, String script) throws Exception {
    assumeRoot();
    program("mpiexec", command(Mpiexec.class));
    String file = Path.of("../../e2e/testbed", testBed).toAbsolutePath().toString();
    StartedProcess run = start(List.of(file, "" + hosts, "bash", "-c", TRY + script));
    // Each of the script's commands may need a part of the usual timeout.
    run.process().waitFor(Duration.ofMinutes(4));
    assertThat(run.output()).isEmpty();
  }

  public String outcome(String name) throws IOException {
    return Files.readString(directory.resolve(name + ".out")).replace("\r", "");
  }

  public List<String> outcomeLines(String name) throws IOException {
    return outcome(name).lines().toList();
  }

  /** The one line of a job that has failed with this code. */
  public String diagnosis(String name, int code) throws IOException {
    assertThat(outcomeLines(name)).as(name).hasSize(2).endsWith("exit " + code);
    return outcomeLines(name).getFirst();
  }
}
