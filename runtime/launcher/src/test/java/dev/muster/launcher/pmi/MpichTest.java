package dev.muster.launcher.pmi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.testing.OtherMpiInstallation;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real programs of MPICH, and of Intel MPI which derives from it, under our PMI-1 server. */
@Tag("testbed")
class MpichTest extends ProcessFixture {
  /** Without root, this skips each test before it installs another MPI. */
  @BeforeEach
  void needsRoot() {
    assumeRoot();
  }

  @ParameterizedTest
  @EnumSource(names = {"MPICH", "INTEL"})
  void programRunsAcrossHostsAndItsAbortIsReported(OtherMpiInstallation otherMpi) throws Exception {
    otherMpi.compile("/sum.c", directory.resolve("sum"));
    environment.putAll(otherMpi.environment());
    StartedProcess run =
        onHosts(2, "exec \"$@\"", command(Mpiexec.class, "-hosts", "host1:2,host2", "./sum"));
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    assertThat(run.lines())
        .containsExactlyInAnyOrder(
            "rank 0 sum 3 local 2", "rank 1 sum 3 local 2", "rank 2 sum 3 local 1");
    StartedProcess aborted =
        onHosts(1, "exec \"$@\"", command(Mpiexec.class, "-n", "2", "./sum", "abort"));
    assertThat(aborted.failure(7))
        .contains("mpiexec: rank 1 on host1 aborted the job with code 7.");
  }
}
