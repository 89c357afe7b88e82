package dev.muster.launcher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Another MPI, which scripts/peers installs on first use. */
public enum OtherMpiInstallation {
  INTEL,
  MPICH,
  OPENMPI,
  OPENMPI4;

  public Path home() throws IOException, InterruptedException {
    Process peers = start("../../scripts/peers", name().toLowerCase(Locale.ROOT));
    String printed = new String(peers.getInputStream().readAllBytes(), UTF_8).strip();
    assumeTrue(peers.waitFor() == 0, "needs " + this + ", which scripts/peers cannot install here");
    return Path.of(printed);
  }

  /** What its programs need, to run on one host or on those of the test bed. */
  public Map<String, String> environment() throws IOException, InterruptedException {
    return switch (this) {
      case INTEL ->
          Map.of(
              "I_MPI_ROOT",
              home().toString(),
              "FI_PROVIDER_PATH",
              home() + "/lib",
              "FI_PROVIDER",
              "tcp",
              "FI_TCP_IFACE",
              "eth0");
      case MPICH -> Map.of("UCX_NET_DEVICES", "eth0", "FI_TCP_IFACE", "eth0");
      // Its UCX component of one-sided calls complains wherever there is no RDMA.
      case OPENMPI -> Map.of("OMPI_MCA_osc", "^ucx");
      case OPENMPI4 -> Map.of();
    };
  }

  /** Builds a C file of the tests' resources, such as {@code /sum.c}, against this MPI. */
  public void compile(String resource, Path program) throws Exception {
    assumeTrue(start("sh", "-c", "command -v cc").waitFor() == 0, "needs a C compiler");
    Path lib = home().resolve("lib");
    // Intel's runtime has no headers, and MPICH's ABI.
    Path headers = (this == INTEL ? MPICH : this).home().resolve("include");
    Process cc =
        start(
            "cc",
            "-o" + program,
            Path.of(OtherMpiInstallation.class.getResource(resource).toURI()).toString(),
            "-I" + headers,
            lib.resolve(this == OPENMPI || this == OPENMPI4 ? "libmpi.so" : "libmpi.so.12")
                .toString(),
            "-Wl,-rpath," + lib);
    assertThat(cc.waitFor()).as("cc's exit code").isZero();
  }

  private static Process start(String... command) throws IOException {
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
