package dev.muster.launcher.bootstrap.starter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.SumRank;
import dev.muster.launcher.testing.TestBedFixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs against a real Slurm, whose nodes node01 to node03 are the test bed's host1 to host3. */
@Tag("testbed")
class SlurmTest extends TestBedFixture {
  @Test
  void jobRunsOnItsAllocationThroughSrunAndScancelLeavesNothing() throws Exception {
    program("ssh", "echo ssh was used; exit 1");
    write(
        "rank",
        NO_SECRET_IN_PS
            + "echo $PMI_RANK $MUSTER_HOST $(hostname) $SLURMD_NODENAME $SLURM_CPUS_ON_NODE"
            + " ${MINE-unset} $(cat)");
    program(
        "batch",
        TRY
            + """
            export MINE=mine
            try all sh -c 'echo typed | mpiexec -v bash rank'
            try some mpiexec -genvnone -hosts NODE03,localhost bash rank
            try stranger mpiexec -bootstrap slurm -hosts node02,host3 true
            try refused mpiexec -bootstrap-exec-args --gres=nosuch:1 true
            try narrow mpiexec -hosts node02 -genv MUSTER_PORT_RANGE 22:22 true
            """);
    // Slurm signals processes one by one, so a rank must not end just because its child has.
    program(
        "cancelled",
        """
        export MUSTER_GRACE_PERIOD=25
        exec mpiexec -ppn 1 bash -c 'trap "trap \\"\\" TERM; sleep 2; touch saved$PMI_RANK; exit" TERM
          setsid sleep 600 & touch ready$PMI_RANK; while :; do sleep 0.1; done'
        """);
    onTestBed(
        "slurm.sh",
        3,
        """
        id=$(sbatch --parsable -N3 --ntasks-per-node=1 --cpus-per-task=2 -o batch.out bin/batch)
        while [[ $(squeue -hj $id) ]]; do sleep 0.2; done
        id=$(sbatch --parsable -N3 -o cancelled.out bin/cancelled)
        until [[ -e ready0 && -e ready1 && -e ready2 ]]; do sleep 0.05; done
        try steps squeue --steps -hj $id -o '%j %N'
        scancel $id
        while [[ $(squeue -hj $id) ]]; do sleep 0.2; done
        for h in host{1,2,3}; do /usr/bin/ssh -n $h "pgrep -r RSD -x java; pgrep -fx 'sleep 600'"; done
        try logs cat /run/slurm/*.log
        """);
    assertThat(outcomeLines("all"))
        .filteredOn(line -> !line.startsWith("mpiexec: "))
        .containsExactlyInAnyOrder(
            "0 node01 host1 node01 2 mine typed",
            "1 node02 host2 node02 2 mine",
            "2 node03 host3 node03 2 mine",
            "exit 0");
    assertThat(outcome("all")).containsOnlyOnce("Running srun");
    assertThat(outcome("all") + outcome("logs")).doesNotContainPattern(SECRET);
    assertThat(outcomeLines("some"))
        .containsExactlyInAnyOrder(
            "0 NODE03 host3 node03 2 unset", "1 localhost host1 node01 2 unset", "exit 0");
    assertThat(diagnosis("stranger", 2)).contains("host3 is not a node of this Slurm job.");
    assertThat(diagnosis("refused", 1)).contains("with srun: srun: error:", "gres");
    assertThat(diagnosis("narrow", 1)).contains("on node02", "Cannot listen", "MUSTER_PORT_RANGE");
    assertThat(outcome("steps")).contains("muster node[01-03]");
    assertThat(outcome("cancelled")).contains("stopped by SIGTERM");
    assertThat(directory.toFile().list()).contains("saved0", "saved1", "saved2");
  }

  @Test
  void javaRanksRunUnderSallocAndUnderSrunItselfOrSayWhatItNeeds() throws Exception {
    program("sum", command(SumRank.class));
    onTestBed(
        "slurm.sh",
        2,
        """
        try salloc salloc -Q -N2 -n3 mpiexec sum
        try pmi2 srun -Q -N2 -n3 --mpi=pmi2 sum
        try none srun -Q -N2 -n2 sum
        """);
    assertThat(outcomeLines("salloc")).containsExactly("sum 3", "sum 3", "sum 3", "exit 0");
    assertThat(outcomeLines("pmi2")).containsExactly("sum 3", "sum 3", "sum 3", "exit 0");
    assertThat(outcome("none")).contains("--mpi=pmi2").doesNotContain("sum 0", "exit 0");
  }
}
