package dev.muster.e2e;

import static dev.muster.e2e.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** mpi4py on Open MPI, in restricted pods. */
@ExtendWith(OnCluster.class)
class OpenMpiIT {
  @Test
  void theExampleFormsOneWorldWithoutAWarning(TestCluster cluster, Namespace namespace)
      throws IOException {
    namespace.submitExample(
        "open-mpi/mpijob.yaml", "image: " + PackageImages.OPEN_MPI.load(cluster));
    namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog().strip())
        .isEqualTo("Open MPI: 4 ranks, 2 on this worker, sum 6");
  }

  @Tag("long")
  @Test
  void aRankThatNeverFinalizesStallsTheJob(TestCluster cluster, Namespace namespace) {
    namespace.submit(
        """
        image: %s
        command: [python, -c, 'from mpi4py import MPI; import time; time.sleep(600 * MPI.COMM_WORLD.rank)']
        workers: 2
        env: [{name: MUSTER_STALL_REPORT, value: "2"}]
        """
            .formatted(PackageImages.OPEN_MPI.load(cluster)));
    namespace.awaitJob("Stalled");

    eventually(
        () ->
            assertThat(namespace.get("mj/job").at("/status/conditions").toString())
                .contains("rank 1 on job-worker-1 has not finalized"));
  }

  @Tag("long")
  @Test
  void mustersLibraryIsNamedAsTheCause(TestCluster cluster, Namespace namespace) {
    namespace.submit(
        """
        image: %s
        command: [python, -c, 'from mpi4py import MPI']
        library: Muster
        workers: 1
        runPolicy: {backoffLimit: 0}
        """
            .formatted(PackageImages.OPEN_MPI.load(cluster)));
    JsonNode failure = namespace.awaitJob("Failed").path("failure");

    assertThat(failure.path("reason").asText()).isEqualTo("OpenMpiProgram");
    assertThat(failure.path("message").asText()).contains("library: Muster");
  }
}
