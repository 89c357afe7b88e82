package dev.muster.launcher.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.launcher.Mpiexec;
import dev.muster.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs the real programs in a scratch directory, from a distribution made of the test's classes.
 */
@Execution(ExecutionMode.CONCURRENT)
public abstract class ProcessFixture {
  public static final String JAVA = System.getProperty("java.home") + "/bin/java";

  /**
   * Lets bash pass for one of our ranks. {@code pmi REQUEST} leaves the answer in {@code $reply}.
   */
  private static final String PMI =
      """
      pmi() { echo "cmd=$*" >&"$PMI_FD"; read -r reply <&"$PMI_FD"; }
      init() { echo 1 JOINED bash >&"$MUSTER_AGENT_FD"; pmi init pmi_version=1 pmi_subversion=1; }
      """;

  @TempDir public Path directory;
  public Path home;
  private CachedClassPath jvm;
  public final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();

  @BeforeEach
  void makeDistribution() throws Exception {
    home = directory.resolve("it's $home");
    Files.createDirectories(home.resolve("lib/muster"));
    jvm = CachedClassPath.get();
    Files.writeString(home.resolve("lib/muster/jvm.options"), jvm.options());
    Files.copy(
        Path.of("../cli/src/dist/lib/muster/rank.options"),
        home.resolve("lib/muster/rank.options"));
    Files.writeString(home.resolve("lib/muster/compiler.commands"), "");
    Files.createSymbolicLink(home.resolve("lib/mpi.jar"), locationOf(Setting.class));
    environment.put("PATH", "/usr/sbin:/usr/bin:/sbin:/bin");
    // A loaded machine must not trip the deadlines that a test is not about.
    environment.put("MUSTER_CONNECT_TIMEOUT", "80");
  }

  @AfterEach
  void endWhatIsLeft() throws IOException {
    started.forEach(Process::destroyForcibly);
    Files.delete(home.resolve("lib/mpi.jar"));
  }

  public static Path locationOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  public static void assumeRoot() {
    assumeTrue(System.getProperty("user.name").equals("root"), "needs root, to create namespaces");
  }

  public List<String> command(Class<?> main, String... arguments) {
    return concat(
        List.of(
            JAVA,
            "@" + home.resolve("lib/muster/jvm.options"),
            "-Dmuster.home=" + home,
            "-cp",
            jvm.classPath(),
            main.getName()),
        List.of(arguments));
  }

  /** mpiexec with options, given as one text, and a bash script as each rank. */
  public List<String> script(String options, String script) {
    return concat(command(Mpiexec.class, options.split(" ")), List.of("bash", "-c", PMI + script));
  }

  public StartedProcess mpiexec(String... arguments) throws IOException {
    return start(command(Mpiexec.class, arguments));
  }

  public StartedProcess ranks(String options, String script) throws IOException {
    return start(script(options, script));
  }

  /** Runs a command as {@code "$@"} of a bash script. */
  public StartedProcess within(String script, List<String> command) throws IOException {
    return start(concat(List.of("bash", "-c", script, "bash"), command));
  }

  /** Runs a command on host1 of the test bed's hosts, as {@code "$@"} of a bash script. */
  public StartedProcess onHosts(int hosts, String script, List<String> command) throws IOException {
    assumeRoot();
    String testBed = Path.of("../../e2e/testbed/hosts.sh").toAbsolutePath().toString();
    return start(concat(List.of(testBed, "" + hosts, "bash", "-c", script, "bash"), command));
  }

  public StartedProcess start(List<String> command) throws IOException {
    Path stdout = Files.createTempFile(directory, "stdout", "");
    Path stderr = Files.createTempFile(directory, "stderr", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.add(process);
    return new StartedProcess(process, stdout, stderr);
  }

  public Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  /** Asserts that the pids, given in lines, are of no running process. */
  public static void assertGone(List<String> lines) {
    assertThat(lines).isNotEmpty();
    assertThat(areGone(lines)).as("%s are gone", lines).isTrue();
  }

  public static boolean areGone(List<String> lines) {
    for (String pid : String.join(" ", lines).split(" ", -1)) {
      try {
        // A zombie has ended, though this machine's first process may never collect it.
        if (!Files.readString(Path.of("/proc", "" + Long.parseLong(pid), "stat")).contains(") Z")) {
          return false;
        }
      } catch (IOException gone) {
        // The process is gone.
      }
    }
    return true;
  }

  public static List<String> concat(List<String> first, List<String> second) {
    List<String> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
