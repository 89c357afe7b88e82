package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** What the build made, and what the tests need of this machine. */
final class Built {
  static final String VERSION = System.getProperty("muster.version");
  static final Path CHECKOUT = Path.of(System.getProperty("muster.checkout")).normalize();
  static final Path HOME = CHECKOUT.resolve("runtime/cli/target/muster");
  static final Path ARCHIVE = HOME.resolveSibling("muster-" + VERSION + ".tar.gz");
  static final Path JDK = Path.of(System.getProperty("java.home"));
  static final Path SOURCES = CHECKOUT.resolve("runtime/cli/src/test/programs");

  private static Path programs;

  private Built() {}

  /** The class path of the programs in {@link #SOURCES}, which mpijavac compiles once. */
  static synchronized Path programs(Terminal terminal) throws IOException, InterruptedException {
    if (programs == null) {
      Path classes = HOME.resolveSibling("programs");
      assertThat(
              terminal.run("mpijavac -d \"$1\" \"$2\"/*.java", classes, SOURCES).succeeded().err())
          .isEmpty();
      programs = classes;
    }
    return programs;
  }

  /** At most two of the CPUs that this process may use, as taskset's list. */
  static String twoCpus() throws IOException {
    return Pattern.compile("Cpus_allowed_list:\\s*(\\d+)(-)?(,\\d+)?")
        .matcher(Files.readString(Path.of("/proc/self/status")))
        .results()
        .map(
            first ->
                first.group(1)
                    + (first.group(2) == null
                        ? Objects.toString(first.group(3), "")
                        : "," + (Integer.parseInt(first.group(1)) + 1)))
        .findFirst()
        .orElseThrow();
  }

  /** The directory of another MPI, or of a program that was built against one. */
  static Path peer(Terminal terminal, String name) throws IOException, InterruptedException {
    Terminal.Result installed =
        terminal.run("\"$1\" \"$2\"", CHECKOUT.resolve("scripts/peers"), name);
    assumeTrue(
        installed.code() == 0,
        "needs " + name + ", which scripts/peers cannot install here: " + installed.err().strip());
    return Path.of(installed.out().strip());
  }

  /** Readies a terminal for the programs in src/test/native, which is then $N. */
  static void assumeCompilers(Terminal terminal) throws IOException, InterruptedException {
    assumeTrue(
        terminal.run("command -v cc && command -v gfortran").code() == 0, "needs cc and gfortran");
    terminal
        .export("N", CHECKOUT.resolve("runtime/cli/src/test/native").toString())
        .export("MUSTER_MODULE_DIR", HOME.resolveSibling("modules").toString());
  }

  static void assumeRoot(String why) {
    assumeTrue(new UnixSystem().getUid() == 0, "needs root, " + why);
  }
}
