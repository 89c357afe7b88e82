package dev.muster.operator.decide.kubeflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.observe.DiagnosisCache;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A Kubeflow job of two workers in a simulated cluster, where the test acts as the kubelets and the
 * Job controller.
 */
final class SimulatedKubeflowJob {
  static final String LAUNCHER = "pi-launcher-x";
  static final String WORKER_0 = "pi-worker-0";
  static final String WORKER_1 = "pi-worker-1";
  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  final KubeflowJob job =
      YAML.unmarshal(
          """
          metadata: {name: pi, namespace: ns, uid: ours}
          spec:
            mpiImplementation: MPICH
            mpiReplicaSpecs:
              Launcher: {template: {spec: {containers: [{name: l, image: a, args: [mpirun, a]}]}}}
              Worker: {replicas: 2, template: {spec: {containers: [{name: w, image: a}]}}}
          """,
          KubeflowJob.class);

  /** The cluster's objects by kind and name, as in "Pod x". */
  final Map<String, HasMetadata> objects = new TreeMap<>();

  final Set<JobEvent> events = new LinkedHashSet<>();
  final List<Action> taken = new ArrayList<>();
  final DiagnosisCache diagnosisCache = new DiagnosisCache();
  ClusterSettings settings = ClusterSettings.DEFAULT;
  Instant now = Instant.parse("2030-01-01T00:00:00Z");

  private final ClusterQueries cluster =
      (ClusterQueries)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ClusterQueries.class},
              (_, method, arguments) -> {
                assertThat(method.getName()).isEqualTo("find");
                return Optional.ofNullable(objects.get(key((HasMetadata) arguments[0])));
              });

  /** Sets fields of an object in the spec, and lets the operator act. */
  SimulatedKubeflowJob set(String path, String yaml) throws Exception {
    ((ObjectNode) job.getSpec()).withObject(path).setAll(YAML.unmarshal(yaml, ObjectNode.class));
    return settle();
  }

  /** Decides with a new operator each time, and acts, until nothing changes. */
  SimulatedKubeflowJob settle() throws Exception {
    for (int round = 0; round < 10; round++) {
      ReconcileStep<KubeflowStatus> step = decide();
      events.addAll(step.events());
      events.addAll(step.warnings());
      if (step.decision().actions().isEmpty() && step.status().equals(job.getStatus())) {
        return this;
      }
      job.setStatus(step.status());
      step.decision().actions().forEach(this::perform);
    }
    throw new AssertionError("The job never settles: " + taken.getLast());
  }

  ReconcileStep<KubeflowStatus> decide() throws Exception {

    return new KubeflowLifecycle(
            new RuntimeImage("runtime", ""),
            new HostNetworkPolicy(Set.of(), 1, 2),
            settings,
            Optional.empty())
        .next(
            job,
            new KubeflowDependents(
                JobIdentity.of(job), Optional.ofNullable(launcher()), pods(), diagnosisCache::get),
            () -> Optional.ofNullable((ConfigMap) objects.get("ConfigMap pi-config")),
            cluster,
            now);
  }

  void perform(Action action) {
    taken.add(action);
    switch (action) {
      case Action.Create(HasMetadata object) -> {
        object.getMetadata().setUid("uid-" + taken.size());
        objects.putIfAbsent(key(object), object);
      }
      case Action.Update(HasMetadata object) -> objects.put(key(object), object);
      case Action.Delete(HasMetadata object) -> objects.remove(key(object));
      case Action.DeletePod(Pod pod) -> pod.getMetadata().setDeletionTimestamp(now.toString());
      case Action.PublishHostfile(Pod pod, String text) ->
          pod.getMetadata().getAnnotations().put(HostfileVolume.ANNOTATION, text);
      case Action.AnnotatePod(Pod pod, String key, String value) ->
          pod.getMetadata().getAnnotations().put(key, value);
      case Action.ForceDeletePod(Pod pod) -> objects.remove(key(pod));
      case Action.AddFinalizer(Pod pod) -> pod.addFinalizer(Labels.FINALIZER);
      case Action.RemoveFinalizer(Pod pod, String finalizer) -> pod.removeFinalizer(finalizer);
      default -> throw new AssertionError(action);
    }
  }

  /** Has the Job make its pod, and all pods run. */
  SimulatedKubeflowJob run() throws Exception {
    settle();
    Pod pod = new Pod();
    pod.setMetadata(JobIdentity.of(launcher()).owned(LAUNCHER));
    pod.getMetadata().setCreationTimestamp(now.toString());
    pod.getMetadata().setUid("uid-of-pod-" + taken.size());
    pod.getMetadata().setLabels(launcher().getSpec().getTemplate().getMetadata().getLabels());
    pod.setSpec(launcher().getSpec().getTemplate().getSpec());
    objects.put(key(pod), pod);
    for (Pod each : pods()) {
      start(each.getMetadata().getName());
    }
    return this;
  }

  void start(String pod) throws Exception {
    setStatus(
        pod, "{phase: Running, podIP: 10.0.0.1, conditions: [{type: Ready, status: 'True'}]}");
  }

  /** Marks a pod as Kubernetes marks those of a node from which it does not hear. */
  void cutOff(String pod) throws Exception {
    pod(pod).getSpec().setNodeName("far");
    setStatus(
        pod,
        "{phase: Running, conditions: [{type: Ready, status: 'False'}, {type: ContainersReady, status: 'True'}]}");
  }

  void pass(long seconds) throws Exception {
    now = now.plusSeconds(seconds);
    settle();
  }

  /** Removes pods, as a kubelet does with deleted ones. */
  void remove(String... pods) throws Exception {
    for (String pod : pods) {
      objects.remove("Pod " + pod);
    }
    settle();
  }

  void setStatus(String pod, String yaml) throws Exception {
    setStatusUnseen(pod, yaml);
    settle();
  }

  void setStatusUnseen(String pod, String yaml) {
    pod(pod).setStatus(YAML.unmarshal("---\n" + yaml, PodStatus.class));
  }

  void endLauncher(String status) throws Exception {
    launcher().setStatus(YAML.unmarshal("---\n" + status, JobStatus.class));
    settle();
  }

  void finishDeletions() throws Exception {
    objects.values().removeIf(HasMetadata::isMarkedForDeletion);
    settle();
  }

  Job launcher() {
    return (Job) objects.get("Job pi-launcher");
  }

  Pod pod(String name) {
    return (Pod) objects.get("Pod " + name);
  }

  List<Pod> pods() {
    return objects.values().stream().filter(Pod.class::isInstance).map(Pod.class::cast).toList();
  }

  List<String> deleting() {
    return pods().stream()
        .filter(Pod::isMarkedForDeletion)
        .map(pod -> pod.getMetadata().getName())
        .toList();
  }

  List<String> conditions() {
    return job.getStatus().conditions().stream()
        .map(condition -> condition.type() + " " + condition.status() + " " + condition.reason())
        .toList();
  }

  String counts() {
    return YAML.asJson(job.getStatus().replicaStatuses()).replace("\"", "");
  }

  private static String key(HasMetadata object) {
    return object.getKind() + " " + object.getMetadata().getName();
  }
}
