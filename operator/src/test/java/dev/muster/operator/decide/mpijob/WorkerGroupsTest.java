package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.state.AttachmentLookup;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkerGroupsTest {
  private final SimulatedJob job = new SimulatedJob("{}");

  @Test
  void theHostfileAndTheStatusShowEachGroupsSlots() {
    setSecondGroup("slotsPerWorker: 3");
    job.runAttempt();

    assertThat(job.pods.get(LAUNCHER).getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))
        .contains("10.0.0.1:1 name=job-worker-0\n[fd00::2]:3 name=job-worker-1\n");
    assertThat(job.status.workers()).isEqualTo(2);
    assertThat(job.status.slotsPerWorker()).isEqualTo("1,3");
    assertThat(job.condition("Running").message()).isEqualTo("4 rank(s) on 2 worker(s).");
  }

  @Test
  void aGroupsTemplateNeedsThePermissionForTheHostsNetwork() {
    HostNetworkPolicy allowing = job.hostNetworkPolicy;
    job.hostNetworkPolicy = new HostNetworkPolicy(Set.of(), 20_000, 29_999);
    setSecondGroup("template: {spec: {hostNetwork: true}}");
    job.settle();
    assertThat(job.pods).isEmpty();
    assertThat(job.condition("Running").reason()).isEqualTo("HostNetworkForbidden");

    job.hostNetworkPolicy = allowing;
    job.settle();
    assertThat(WorkerPod.agentPort(job.pods.get(WORKER_0))).isEqualTo(8680);
    assertThat(WorkerPod.agentPort(job.pods.get(WORKER_1))).isBetween(20_000, 29_999);
  }

  @Test
  void aGroupsAttachmentIsLookedUpAndItsDeviceGoesOnlyToThatGroup() {
    setSecondGroup("template: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: roce}}}");
    job.settle();
    assertThat(job.condition("Running").reason()).isEqualTo("AttachmentNotFound");

    job.definitions.put("ns/roce", new AttachmentLookup.Found(Optional.of("a.b/vf")));
    job.settle();
    assertThat(limits(WORKER_0)).doesNotContainKey("a.b/vf");
    assertThat(limits(WORKER_1)).containsKey("a.b/vf");

    job.pods.keySet().forEach(job::start);
    job.settle();
    assertThat(job.condition("Running").reason()).isEqualTo("NetworkNotAttached");
    assertThat(job.condition("Running").message()).contains(WORKER_1);
  }

  @Test
  void moreGroupsThanKueueAdmitsFailTheJob() {
    for (int groups : List.of(7, 8)) {
      SimulatedJob queued = SimulatedJob.inKueue("{}");
      queued.setFields(
          "workerGroups: "
              + IntStream.range(0, groups).mapToObj("{name: g%d, workers: 1}"::formatted).toList());
      queued.settle();

      assertThat(queued.condition("Running").reason().equals("TooManyGroups"))
          .isEqualTo(groups == 8);
    }
  }

  private void setSecondGroup(String fields) {
    job.setFields(
        "workerGroups: [{name: a, workers: 1}, {name: b, workers: 1, %s}]".formatted(fields));
  }

  private Map<String, Quantity> limits(String pod) {
    return job.pods.get(pod).getSpec().getContainers().getFirst().getResources().getLimits();
  }
}
