package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Launchers that were written for ssh, in images that have no sshd. */
@ExtendWith(OnCluster.class)
class OtherLaunchersIT {
  private static final String OPTIONS =
      " --allow-run-as-root --bind-to none -x VAR=a -mca pml ob1 -mca mpi_yield_when_idle 1 ";
  private static final String HELLO =
      "python -c 'import os; from mpi4py.MPI import COMM_WORLD as w, Get_processor_name as name;"
          + " os.write(1, f\"{w.rank} {name()} {w.allreduce(1)} {os.getenv(\"VAR\")}\\n\".encode())'";

  @Test
  void bareMpirunItsOwnMpirunAndSshReachTheWorkers(TestCluster cluster, Namespace namespace) {
    String script =
        String.join(
            "\n",
            "mpirun --version | sed 1!d | cut -d' ' -f1-3",
            "mpirun -np 2" + OPTIONS + HELLO + " | sort",
            "/opt/conda/bin/mpirun" + OPTIONS + HELLO + " | sort",
            "for host in $(cut -d: -f1 $MUSTER_HOSTFILE); do ssh $host uname -n; done");

    assertThat(run(namespace, PackageImages.OPEN_MPI.load(cluster), script))
        .containsSubsequence(
            "mpirun (Open MPI)",
            "0 job-worker-0 2 a",
            "1 job-worker-1 2 a",
            "0 job-worker-0 2 a",
            "1 job-worker-1 2 a",
            "job-worker-0",
            "job-worker-1");
  }

  @Test
  @Tag("long")
  void openMpi4ReachesTheWorkers(TestCluster cluster, Namespace namespace) {
    String script = "/opt/conda/bin/mpirun" + OPTIONS + "uname -n | sort";

    assertThat(run(namespace, PackageImages.OPEN_MPI_4.load(cluster), script))
        .containsSubsequence("job-worker-0", "job-worker-1");
  }

  @Test
  @Tag("long")
  void hydraReachesTheWorkers(TestCluster cluster, Namespace namespace) {
    String script = "VAR=a MPIR_CVAR_CH4_NETMOD=ofi /opt/conda/bin/mpiexec " + HELLO + " | sort";

    assertThat(run(namespace, PackageImages.MPICH.load(cluster), script))
        .containsSubsequence("0 job-worker-0 2 a", "1 job-worker-1 2 a");
  }

  private static List<String> run(Namespace namespace, String image, String script) {
    namespace.submit(
        """
        image: %s
        workers: 2
        launcherTemplate:
          spec: {containers: [{name: launcher, command: [bash, -eo, pipefail, -c, %s]}]}
        """
            .formatted(image, new TextNode(script)));
    namespace.awaitJob("Succeeded");
    return namespace.launcherLog().lines().toList();
  }
}
