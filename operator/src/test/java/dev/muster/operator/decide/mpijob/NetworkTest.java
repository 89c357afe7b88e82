package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.state.AttachmentLookup;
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
    SimulatedJob simulation = new SimulatedJob("{}", fields);
    simulation.hostNetworkPolicy = new HostNetworkPolicy(Set.of("n", "nss"), 1, 9);
    Decision refused = simulation.settle();

    assertThat(simulation.pods).isEmpty();
    assertThat(refused.recheck()).isPresent();
    assertThat(simulation.condition("Running").reason()).isEqualTo("HostNetworkForbidden");
    assertThat(simulation.condition("Running").message()).contains("hostNetwork.namespaces");

    simulation.hostNetworkPolicy = new HostNetworkPolicy(Set.of("*"), 1, 9);
    simulation.runAttempt();
  }

  @Test
  void aRunningJobGetsNoMorePodsOnceItsNamespaceIsOffTheList() {
    SimulatedJob job = new SimulatedJob("{}", "minWorkers: 2, " + HOST);
    job.runAttempt();
    job.hostNetworkPolicy = new HostNetworkPolicy(Set.of(), 1, 9);

    job.scale(3);
    job.settle();

    assertThat(job.pods).hasSize(3);
    assertThat(job.condition("Running").holds()).isTrue();
    assertThat(job.condition("Scaled").message()).contains("hostNetwork.namespaces");
  }

  @Test
  void noTwoWorkersGetOnePortWhileAnyIsFree() {
    SimulatedJob first = onFourPorts();
    first.settle();
    SimulatedJob second = onFourPorts();
    second.otherJobsPods.addAll(first.pods.values());
    second.decide().actions().stream().limit(2).forEach(second::perform); // It dies halfway.
    second.settle();
    SimulatedJob third = onFourPorts();
    third.otherJobsPods.addAll(first.pods.values());
    third.otherJobsPods.addAll(second.pods.values());
    third.settle();

    assertThat(List.of(ports(first), ports(second)).stream().flatMap(List::stream))
        .containsExactlyInAnyOrder(100, 101, 102, 103);
    assertThat(ports(third)).doesNotHaveDuplicates().isSubsetOf(100, 101, 102, 103);
  }

  @Test
  void aRestartAvoidsThePortsOfTheAttemptBefore() {
    SimulatedJob simulation = new SimulatedJob("{backoffLimit: 1}", HOST);
    simulation.runAttempt();
    List<Integer> before = ports(simulation);
    simulation.exit(WORKER_0, 2, "Error", "Cannot listen");
    simulation.settle();
    simulation.finishDeletions();
    simulation.pass(5);
    simulation.runAttempt();

    assertThat(ports(simulation)).doesNotContainAnyElementsOf(before);
  }

  @Test
  void workersWaitForTheirDefinitionsAndRequestTheirDevices() {
    SimulatedJob simulation = new SimulatedJob("{}", "network: {attachment: [a, a, other/b, c]}");
    simulation.definitions.put("ns/a", new AttachmentLookup.Found(Optional.of("x.io/vf")));
    simulation.definitions.put("ns/c", new AttachmentLookup.Found(Optional.empty()));
    simulation.settle();
    assertThat(simulation.pods).isEmpty();
    assertThat(simulation.condition("Running").reason()).isEqualTo("AttachmentNotFound");
    assertThat(simulation.condition("Running").message()).contains("other/b");

    simulation.definitions.put("other/b", new AttachmentLookup.Found(Optional.of("x.io/ib")));
    simulation.settle();
    assertThat(
            simulation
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
    SimulatedJob simulation = new SimulatedJob("{}", "network: {attachment: [a, a]}");
    simulation.definitions.put("ns/a", new AttachmentLookup.Found(Optional.empty()));
    simulation.settle();
    simulation.pods.keySet().forEach(simulation::start);
    String two = "[{'name':'ns/a','interface':'net1'},{'name':'ns/a','interface':'net2'}]";
    attach(simulation, WORKER_0, two);
    for (String status : List.of("", "not json", "[{'name':'ns/a','interface':'net1'}]")) {
      attach(simulation, WORKER_1, status);
      simulation.settle();
      assertThat(simulation.condition("Running").reason()).isEqualTo("NetworkNotAttached");
      assertThat(simulation.condition("Running").message()).contains(WORKER_1, "ns/a");
    }

    attach(simulation, WORKER_1, two);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.RUNNING);
    assertThat(
            simulation
                .pods
                .get(LAUNCHER)
                .getMetadata()
                .getAnnotations()
                .get(HostfileVolume.ANNOTATION))
        .endsWith("name=job-worker-1 iface=net1,net2\n");
  }

  @Test
  void aJobThatCanNeverStartFailsBeforeAnyPod() {
    String annotated =
        "workerTemplate: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: '%s'}}}";
    SimulatedJob malformed = new SimulatedJob("{}", annotated.formatted("[{"));
    SimulatedJob huge =
        new SimulatedJob(
            "{}",
            "workers: 2000, "
                + annotated.formatted(String.join(",", Collections.nCopies(16, "a"))));

    assertThat(malformed.settle().status().failure().reason()).isEqualTo("InvalidPod");
    assertThat(huge.settle().status().failure().reason()).isEqualTo("TooManyWorkers");
    assertThat(malformed.pods).isEmpty();
    assertThat(huge.pods).isEmpty();
  }

  private static SimulatedJob onFourPorts() {
    SimulatedJob simulation = new SimulatedJob("{}", HOST);
    simulation.hostNetworkPolicy = new HostNetworkPolicy(Set.of("ns"), 100, 103);
    return simulation;
  }

  private static List<Integer> ports(SimulatedJob simulation) {
    return List.of(
        WorkerPod.agentPort(simulation.pods.get(WORKER_0)),
        WorkerPod.agentPort(simulation.pods.get(WORKER_1)));
  }

  private static void attach(SimulatedJob simulation, String pod, String status) {
    simulation
        .pods
        .get(pod)
        .getMetadata()
        .getAnnotations()
        .put(NetworkStatus.ANNOTATION, status.replace('\'', '"'));
  }
}
