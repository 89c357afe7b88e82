package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Looks at what programs find in their pods. The GPUs are advertised, and no device is there. */
@ExtendWith(OnCluster.class)
class WorkerEnvironmentIT {
  @Test
  void ranksAndTheLauncherHaveAUserAHomeNamesSharedMemoryAndGpus(
      TestCluster cluster, Namespace namespace) {
    new SimulatedNetworkPlugins(cluster, namespace).offer("nvidia.com/gpu");
    namespace.submit(
        """
        image: %s
        workers: 2
        slotsPerWorker: 2
        resources: {limits: {memory: 512Mi, nvidia.com/gpu: 2}}
        runPolicy: {cleanPodPolicy: None}
        env: [{name: MUSTER_GPUS_PER_RANK, value: "1"}]
        workerTemplate:
          spec: {containers: [{name: worker, securityContext: {readOnlyRootFilesystem: true}}]}
        launcherTemplate:
          spec:
            containers:
              - name: launcher
                env: [{name: HOME, value: /tmp}]
                command:
                  - sh
                  - -ec
                  - |
                    facts='touch $HOME/file && echo `id -un`:`id -gn` `id -un 0` $HOME `getent hosts job-worker-1` `wc -l </etc/mpi/hostfile`'
                    echo launcher `sh -c "$facts"`
                    mpiexec sh -c 'echo $RANK gpu=$CUDA_VISIBLE_DEVICES `df -m --output=size /dev/shm` $MASTER_ADDR `sh -c "$0"`' "$facts"
                    mpiexec -genv MUSTER_GPUS_PER_RANK 2 true
        """
            .formatted(PackageImages.OPEN_MPI.load(cluster)));
    assertThat(namespace.awaitJob("Failed").at("/failure/message").asText())
        .contains("need 4 GPUs for MUSTER_GPUS_PER_RANK=2, but the host has 2 in its resources");
    List<String> addresses =
        List.of(
            namespace.get("pod/job-worker-0").at("/status/podIP").asText(),
            namespace.get("pod/job-worker-1").at("/status/podIP").asText());
    String names = addresses.get(1) + " job-worker-1 2";
    String ofRank =
        " 512 %s muster:muster root /var/muster/home %s".formatted(addresses.get(0), names);
    assertThat(namespace.launcherLog().replace(" 1M-blocks", "").lines())
        .contains(
            "launcher muster:muster root /tmp " + names,
            "0 gpu=0" + ofRank,
            "1 gpu=1" + ofRank,
            "2 gpu=0" + ofRank,
            "3 gpu=1" + ofRank);
  }

  @Test
  @Tag("long")
  void namesFollowAPodThatIsReplacedInPlace(Namespace namespace) {
    namespace.submit(
        """
        workers: 2
        runPolicy: {restartStrategy: InPlace, backoffLimit: 1, cleanPodPolicy: None}
        command:
          - sh
          - -c
          - |
            echo $MUSTER_ATTEMPT $RANK `getent hosts job-worker-1` `tail -n1 /etc/mpi/hostfile`
            [ $MUSTER_ATTEMPT != 1 ] || exec sleep 600
        """);
    namespace.awaitJob("Running");
    Namespace.eventually(() -> assertThat(namespace.launcherLog()).contains("1 0 ", "1 1 "));
    JsonNode old = namespace.get("pod/job-worker-1").at("/status/podIP");
    namespace.kubectl("delete", "pod/job-worker-1", "--wait=false").succeeded();
    namespace.awaitJob("Succeeded");
    JsonNode address = namespace.get("pod/job-worker-1").at("/status/podIP");
    assertThat(address).isNotEqualTo(old);
    String seen = "%1$s job-worker-1 %1$s:1 name=job-worker-1".formatted(address.asText());
    assertThat(namespace.launcherLog().lines()).contains("2 0 " + seen, "2 1 " + seen);
  }
}
