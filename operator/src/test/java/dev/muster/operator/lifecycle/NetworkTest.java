package dev.muster.operator.lifecycle;

import static dev.muster.operator.lifecycle.Scene.LAUNCHER;
import static dev.muster.operator.lifecycle.Scene.WORKER_0;
import static dev.muster.operator.lifecycle.Scene.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Phase;
import dev.muster.pods.NetworkStatus;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  private static final String HOST = "network: {mode: Host}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        HOST,
        "workerTemplate: {spec: {hostNetwork: true}}",
        "network: {mode: Pod}, workerTemplate: {spec: {hostNetwork: true}}",
        "launcherTemplate: {spec: {hostNetwork: true}}"
      })
  void hostNetworkingWaitsUntilItsNamespaceIsListed(String fields) {
    Scene scene = new Scene("{}", fields);
    scene.hostNetworking = new HostNetworking(Set.of("n", "nss"), 1, 9);
    Verdict refused = scene.settle();

    assertThat(scene.pods).isEmpty();
    assertThat(refused.recheck()).isPresent();
    assertThat(scene.condition("Running").reason()).isEqualTo("HostNetworkForbidden");
    assertThat(scene.condition("Running").message()).contains("hostNetwork.namespaces");

    scene.hostNetworking = new HostNetworking(Set.of("*"), 1, 9);
    scene.runAttempt();
  }

  @Test
  void noTwoWorkersGetOnePortWhileAnyIsFree() {
    Scene first = onFourPorts();
    first.settle();
    Scene second = onFourPorts();
    second.otherJobsPods.addAll(first.pods.values());
    second.decide().actions().stream().limit(2).forEach(second::perform); // It dies halfway.
    second.settle();
    Scene third = onFourPorts();
    third.otherJobsPods.addAll(first.pods.values());
    third.otherJobsPods.addAll(second.pods.values());
    third.settle();

    assertThat(List.of(ports(first), ports(second)).stream().flatMap(List::stream))
        .containsExactlyInAnyOrder(100, 101, 102, 103);
    assertThat(ports(third)).doesNotHaveDuplicates().isSubsetOf(100, 101, 102, 103);
  }

  @Test
  void aRestartAvoidsThePortsOfTheAttemptBefore() {
    Scene scene = new Scene("{backoffLimit: 1}", HOST);
    scene.runAttempt();
    List<Integer> before = ports(scene);
    scene.exit(WORKER_0, 2, "Error", "Cannot listen");
    scene.settle();
    scene.finishDeletions();
    scene.pass(5);
    scene.runAttempt();

    assertThat(ports(scene)).doesNotContainAnyElementsOf(before);
  }

  @Test
  void workersWaitForTheirDefinitionsAndRequestTheirDevices() {
    Scene scene = new Scene("{}", "network: {attachment: [a, a, other/b, c]}");
    scene.definitions.put("ns/a", new Definition.Found(Optional.of("x.io/vf")));
    scene.definitions.put("ns/c", new Definition.Found(Optional.empty()));
    scene.settle();
    assertThat(scene.pods).isEmpty();
    assertThat(scene.condition("Running").reason()).isEqualTo("AttachmentNotFound");
    assertThat(scene.condition("Running").message()).contains("other/b");

    scene.definitions.put("other/b", new Definition.Found(Optional.of("x.io/ib")));
    scene.settle();
    assertThat(
            scene
                .pods
                .get(WORKER_1)
                .getSpec()
                .getContainers()
                .getFirst()
                .getResources()
                .getLimits())
        .isEqualTo(Map.of("x.io/vf", new Quantity("2"), "x.io/ib", new Quantity("1")));
  }

  @Test
  void ranksDoNotStartWhileAWorkerLacksAnInterface() {
    Scene scene = new Scene("{}", "network: {attachment: [a, a]}");
    scene.definitions.put("ns/a", new Definition.Found(Optional.empty()));
    scene.settle();
    scene.pods.keySet().forEach(scene::start);
    String two = "[{'name':'ns/a','interface':'net1'},{'name':'ns/a','interface':'net2'}]";
    attach(scene, WORKER_0, two);
    for (String status : List.of("", "not json", "[{'name':'ns/a','interface':'net1'}]")) {
      attach(scene, WORKER_1, status);
      scene.settle();
      assertThat(scene.condition("Running").reason()).isEqualTo("NetworkNotAttached");
      assertThat(scene.condition("Running").message()).contains(WORKER_1, "ns/a");
    }

    attach(scene, WORKER_1, two);
    assertThat(scene.settle().status().phase()).isEqualTo(Phase.RUNNING);
    assertThat(
            scene.pods.get(LAUNCHER).getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))
        .endsWith("name=job-worker-1 iface=net1,net2\n");
  }

  @Test
  void aJobThatCanNeverStartFailsBeforeAnyPod() {
    String annotated =
        "workerTemplate: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '%s'}}}";
    Scene withProblem = new Scene("{}", annotated.formatted("[{"));
    Scene huge =
        new Scene(
            "{}",
            "workers: 2000, "
                + annotated.formatted(String.join(",", Collections.nCopies(16, "a"))));

    assertThat(withProblem.settle().status().failure().reason()).isEqualTo("InvalidPod");
    assertThat(huge.settle().status().failure().reason()).isEqualTo("TooManyWorkers");
    assertThat(withProblem.pods).isEmpty();
    assertThat(huge.pods).isEmpty();
  }

  private static Scene onFourPorts() {
    Scene scene = new Scene("{}", HOST);
    scene.hostNetworking = new HostNetworking(Set.of("ns"), 100, 103);
    return scene;
  }

  private static List<Integer> ports(Scene scene) {
    return List.of(
        WorkerPod.agentPort(scene.pods.get(WORKER_0)),
        WorkerPod.agentPort(scene.pods.get(WORKER_1)));
  }

  private static void attach(Scene scene, String pod, String status) {
    scene
        .pods
        .get(pod)
        .getMetadata()
        .getAnnotations()
        .put(NetworkStatus.ANNOTATION, status.replace('\'', '"'));
  }
}
