package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs real torch.distributed, on Gloo, in each network mode. */
@Tag("long")
@ExtendWith(OnCluster.class)
class PyTorchIT {
  /** Submits the example with one worker on each node, and with its program in a ConfigMap. */
  private static void submit(TestCluster cluster, Namespace namespace, String fields)
      throws IOException {
    String program = Command.ROOT.resolve("examples/pytorch/train.py").toString();
    namespace.kubectl("create", "configmap", "app", "--from-file=" + program).succeeded();
    namespace.submitExample(
        "pytorch/mpijob.yaml",
        """
        image: %s
        workingDir: /app
        workerTemplate:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - topologyKey: kubernetes.io/hostname
                    labelSelector: {matchLabels: {muster.dev/role: worker}}
            volumes: [{name: app, configMap: {name: app}}]
            containers: [{name: worker, volumeMounts: [{name: app, mountPath: /app}]}]
        %s
        """
            .formatted(PackageImages.PYTORCH.load(cluster), fields));
  }

  @Test
  void exampleTrainsOnThePodNetwork(TestCluster cluster, Namespace namespace) throws IOException {
    submit(cluster, namespace, "");
    assertThat(namespace.awaitJob("Succeeded").path("warnings")).isEmpty();
    assertThat(namespace.launcherLog()).contains("4 ranks learned [1, 2, 3, 4]");
  }

  @Test
  void torchrunTrainsOnTheHostNetwork(TestCluster cluster, Namespace namespace) throws IOException {
    namespace.liftPodSecurity();
    submit(
        cluster,
        namespace,
        """
        network: {mode: Host}
        slotsPerWorker: 1
        command: [sh, -c, 'echo master $MASTER_ADDR; exec torchrun train.py']
        runPolicy: {cleanPodPolicy: None}
        """);
    namespace.awaitJob("Succeeded");
    assertThat(namespace.launcherLog().lines())
        .contains(
            "2 ranks learned [1, 2]",
            "master " + namespace.get("pod/job-worker-0").at("/status/hostIP").asText());
  }

  @Test
  void exceptionIsNamedOnAnAttachment(TestCluster cluster, Namespace namespace) throws IOException {
    SimulatedNetworkPlugins plugins = new SimulatedNetworkPlugins(cluster, namespace);
    String resource = "example.com/" + namespace.name();
    plugins.installDefinitionKind();
    plugins.define("roce", resource);
    plugins.offer(resource);
    submit(
        cluster,
        namespace,
        """
        network: {attachment: roce}
        slotsPerWorker: 1
        command:
          - python
          - -c
          - |
            import os, torch, torch.distributed as dist
            dist.init_process_group("gloo")
            dist.all_reduce(total := torch.ones(1))
            if dist.get_rank() == 1:
                raise ValueError(total.item(), os.environ["MASTER_ADDR"], os.environ["GLOO_SOCKET_IFNAME"])
            dist.all_reduce(total)
        """);
    namespace.awaitPendingReason("NetworkNotAttached");
    plugins.attach("job-worker-0", "roce", "10.202.0.1");
    plugins.attach("job-worker-1", "roce", "10.202.0.2");
    JsonNode failure = namespace.awaitJob("Failed").path("failure");
    assertThat(failure.path("reason").asText()).isEqualTo("UncaughtException");
    assertThat(failure.path("message").asText())
        .contains("rank 1 on job-worker-1", "ValueError: (2.0, '10.202.0.1', 'net1')");
  }
}
