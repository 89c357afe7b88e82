package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnCluster.class)
class WorkerGroupsIT {
  private static final String GROUPS =
      """
      workerGroups:
        - {name: a, workers: 1, slotsPerWorker: 2, nodeSelector: {kubernetes.io/hostname: node1}}
        - name: b
          workers: 1
          image: %s
          args: [':', $(MUSTER_ATTEMPT), -n]
          env: [{name: MUSTER_STALL_REPORT, value: '99'}]
          nodeSelector: {kubernetes.io/hostname: node2}
      """;

  @Test
  void groupsKeepTheirOwnSettingsOnceAWrongImageIsCorrected(Namespace namespace) {
    namespace.kubectl("create", "configmap", "input", "--from-literal=CASE=storm").succeeded();
    namespace.submit(
        """
        command: [sh, -c, 'echo $PMI_RANK/$PMI_SIZE $MPI_APPNUM $MUSTER_ATTEMPT $MUSTER_STALL_REPORT $CASE $MUSTER_HOST "$@"', sh]
        args: [shared]
        imagePullPolicy: Never
        env: [{name: MUSTER_STALL_REPORT, value: '77'}]
        envFrom: [{configMapRef: {name: input}}]
        runPolicy: {cleanPodPolicy: None}
        """
            + GROUPS.formatted("localhost/absent:1"));
    namespace.awaitPendingReason("ImagePullFailed");

    namespace.patchJob(GROUPS.formatted("null")).succeeded();

    assertThat(namespace.awaitJob("Succeeded").path("restarts").asInt()).isZero();
    assertThat(namespace.launcherLog().lines())
        .containsExactlyInAnyOrder(
            "0/3 0 1 77 storm job-worker-0 shared",
            "1/3 0 1 77 storm job-worker-0 shared",
            "2/3 1 1 99 storm job-worker-1 : $(MUSTER_ATTEMPT) -n");
    assertThat(namespace.get("pod/job-worker-1").at("/spec/nodeName").asText()).isEqualTo("node2");
    assertThat(namespace.kubectl("get", "mj").succeeded()).containsPattern("Succeeded +2 +2,1 ");
  }

  @Test
  @Tag("long")
  void theExampleIsOneWorld(Namespace namespace) throws IOException {
    namespace.submitExample("coupled/mpijob.yaml", "{}");

    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog())
        .contains("ocean: group 0, 2 rank(s), 15 degrees", "air: group 1, 1 rank(s), 15 degrees");
  }

  @Test
  @Tag("long")
  void openMpiSeesTheGroupsAsPrograms(TestCluster cluster, Namespace namespace) {
    namespace.submit(
        """
        image: %s
        command: [python, -c, "from mpi4py import MPI; w = MPI.COMM_WORLD; a = w.gather(w.Get_attr(MPI.APPNUM)); a and print(a)"]
        workerGroups: [{name: a, workers: 1, slotsPerWorker: 2}, {name: b, workers: 1}]
        """
            .formatted(PackageImages.OPEN_MPI.load(cluster)));

    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog()).contains("[0, 0, 1]");
  }
}
