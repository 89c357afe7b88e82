package dev.muster.launcher.bootstrap.starter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.TestBedFixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs against a stand-in for pbs_tmrsh, because neither Debian nor conda-forge has a PBS. */
@Tag("testbed")
class PbsTest extends TestBedFixture {
  /**
   * Behaves like OpenPBS's program. It takes only hosts of the node file, passes words with no
   * shell and none of its caller's environment, gives no stdin, and sends output to the job's file.
   */
  private static final String TMRSH =
      """
      if ! grep -qxF -- "$1" "$PBS_NODEFILE"; then
        echo "pbs_tmrsh: host \\"$1\\" is not a node in job <1>" >&2 && exit 255
      fi
      exec ssh -n "$1" "exec env PBS_NODENUM=$1 $(printf '%q ' "${@:2}")" >>job.out 2>&1
      """;

  @Test
  void jobRunsOnTheNodeFilesHostsAndLeavesNoSecretBehind() throws Exception {
    program("pbs_tmrsh", TMRSH);
    write("nodes", "host1\nhost2\nhost2\nhost1\n");
    write("rank", NO_SECRET_IN_PS + "echo $PMI_RANK $(hostname) ${PBS_NODENUM-ssh} $(cat)");
    onTestBed(
        "hosts.sh",
        2,
        """
        mkdir home /mnt/home
        export HOME=$PWD/home PBS_NODEFILE=$PWD/nodes PBS_JOBID=1 PBS_NODENUM=0
        try all sh -c 'echo typed | mpiexec bash rank'
        HOME=/mnt/home try unshared mpiexec -hosts host2 true
        try refused mpiexec -bootstrap pbs -bootstrap-exec-args stranger true
        rm bin/pbs_tmrsh
        try torque mpiexec -ppn 1 bash rank
        find home /mnt/home -mindepth 1
        """);
    assertThat(outcomeLines("all"))
        .containsExactlyInAnyOrder(
            "0 host1 host1 typed", "1 host1 host1", "2 host2 host2", "3 host2 host2", "exit 0");
    assertThat(diagnosis("unshared", 1)).contains("on host2", "does not share /mnt/home");
    assertThat(diagnosis("refused", 1)).contains("with pbs_tmrsh: ", "is not a node in job");
    assertThat(outcomeLines("torque"))
        .containsExactlyInAnyOrder("0 host1 0", "1 host2 ssh", "exit 0");
    assertThat(outcome("job")).isEmpty();
  }
}
