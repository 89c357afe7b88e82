package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
}
