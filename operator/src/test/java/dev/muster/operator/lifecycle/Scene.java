package dev.muster.operator.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.plan.Attachment;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A job of two workers, with the test in the parts of the kubelets and the clock. */
final class Scene implements Surroundings {
  static final String LAUNCHER = "job-launcher";
  static final String WORKER_0 = "job-worker-0";
  static final String WORKER_1 = "job-worker-1";
  static final String MPIEXEC_LOST = "{\"version\":1,\"reason\":\"MpiexecLost\"}";
  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  final Map<String, Pod> pods = new TreeMap<>();
  Instant now = Instant.parse("2030-01-01T00:00:00Z");
  String runtimeImage = "runtime:1";
  HostNetworking hostNetworking = new HostNetworking(Set.of("ns"), 20_000, 29_999);
  final Map<String, Definition> definitions = new TreeMap<>();
  final List<Pod> otherJobsPods = new ArrayList<>();
  Optional<RunReport> log = Optional.empty();
  Optional<String> output = Optional.empty();
  Optional<Instant> heartbeat = Optional.empty();
  Optional<String> kubeletWarning = Optional.empty();
  ClusterSettings settings = ClusterSettings.DEFAULT;
  Optional<String> preemptionEvent = Optional.empty();

  /** By their kind. */
  final Map<String, GenericKubernetesResource> companions = new TreeMap<>();

  MPIJobStatus status;
  private String metadata = "labels: {}";
  private final String fields;
  private JobPlan plan;

  Scene(String runPolicy) {
    this(runPolicy, "");
  }

  /** A job with more fields in its spec, of which the first may be another number of workers. */
  Scene(String runPolicy, String fields) {
    this.fields = fields.startsWith("workers:") ? fields : "workers: 2, " + fields;
    setPolicy(runPolicy);
  }

  static Scene running(String runPolicy) {
    Scene scene = new Scene(runPolicy);
    scene.runAttempt();
    return scene;
  }

  static Scene inKueue(String runPolicy) {
    return with("labels: {kueue.x-k8s.io/queue-name: fast}", runPolicy);
  }

  static Scene with(String metadata, String runPolicy) {
    Scene scene = new Scene(runPolicy);
    scene.metadata = metadata;
    scene.setPolicy(runPolicy);
    return scene;
  }

  void setPolicy(String runPolicy) {
    plan =
        JobPlan.of(
            YAML.unmarshal(
                """
                metadata: {name: job, namespace: ns, uid: ours, %s}
                spec: {command: [app], runPolicy: %s, %s}
                """
                    .formatted(metadata, runPolicy, fields),
                MPIJob.class));
  }

  void runAttempt() {
    settle();
    pods.keySet().forEach(this::start);
    settle();
    assertThat(status.phase()).isEqualTo(Phase.RUNNING);
  }

  /** Decides with a new operator each time, and stores the status, but takes no action. */
  Verdict decide() {
    Verdict verdict =
        new Lifecycle(runtimeImage, hostNetworking, settings)
            .next(plan, new Observed(1, status, pods.values(), this, now));
    status = verdict.status();
    return verdict;
  }

  /** Decides and acts until nothing changes. */
  Verdict settle() {
    for (int round = 0; round < 10; round++) {
      MPIJobStatus before = status;
      Verdict verdict = decide();
      if (verdict.actions().isEmpty() && status.equals(before)) {
        return verdict;
      }
      verdict.actions().forEach(this::perform);
    }
    throw new AssertionError("The job never settles: " + decide());
  }

  void perform(Action action) {
    Attempt attempt =
        new Attempt(plan, status.attempt(), new RuntimeImage("runtime", "Never"), settings);
    switch (action) {
      case Action.CreateSecret _ -> {}
      case Action.CreateWorker(int index, WorkerAllocation allocation) ->
          add(WorkerPod.build(attempt, index, allocation));
      case Action.CreateLauncher _ -> add(LauncherPod.build(attempt));
      case Action.PublishHostfile(Pod pod, String text) ->
          pod.getMetadata().getAnnotations().put(HostfileVolume.ANNOTATION, text);
      case Action.StopPod(Pod pod) -> pod.getSpec().setActiveDeadlineSeconds(1L);
      case Action.DeletePod(Pod pod) -> delete(pod.getMetadata().getName(), 30);
      case Action.ForceDeletePod(Pod pod) -> delete(pod.getMetadata().getName(), 0);
      case Action.AnnotatePod(Pod pod, String key, String value) ->
          pod.getMetadata().getAnnotations().put(key, value);
      case Action.TrackPod(Pod pod) -> pod.addFinalizer(Labels.FINALIZER);
      case Action.ReleasePod(Pod pod, String finalizer) -> {
        pod.removeFinalizer(finalizer);
        collect();
      }
      case Action.Create(HasMetadata object) ->
          companions.putIfAbsent(object.getKind(), (GenericKubernetesResource) object);
      case Action.Delete(HasMetadata object) -> companions.remove(object.getKind());
      case Action.Update update -> throw new AssertionError(update);
      case Action.DeleteJob _ -> throw new AssertionError("The job was deleted.");
    }
  }

  void pass(long seconds) {
    now = now.plusSeconds(seconds);
  }

  void start(String name) {
    setState(name, new ContainerStateBuilder().withNewRunning(now.toString()).build());
    pods.get(name).getSpec().setNodeName("node-of-" + name);
    pods.get(name).getStatus().setPodIP(name.equals(WORKER_0) ? "10.0.0.1" : "fd00::2");
  }

  void exit(String name, int code, String reason, String message) {
    setState(
        name,
        new ContainerStateBuilder()
            .withNewTerminated()
            .withExitCode(code)
            .withReason(reason)
            .withMessage(message)
            .withFinishedAt(now.toString())
            .endTerminated()
            .build());
  }

  /** Has mpiexec blame rank 1, which is the one on the second worker. */
  void report(String reason, int code) {
    exit(
        LAUNCHER,
        code,
        "Error",
        """
        {"version":1,"reason":"%s","rank":1,"host":"job-worker-1","exitCode":%d,"message":"why"}"""
            .formatted(reason, code));
  }

  void setStatus(String name, String yaml) {
    pods.get(name).setStatus(YAML.unmarshal(yaml, PodStatus.class));
  }

  List<String> deleting() {
    return pods.keySet().stream().filter(name -> pods.get(name).isMarkedForDeletion()).toList();
  }

  /** As the API server does. */
  void delete(String name, long graceSeconds) {
    pods.get(name).getMetadata().setDeletionTimestamp(now.plusSeconds(graceSeconds).toString());
    pods.get(name).getMetadata().setDeletionGracePeriodSeconds(graceSeconds);
    collect();
  }

  /** Adds the condition of a disruption, as whoever causes it does. */
  void mark(String name, String reason) {
    PodStatus before = pods.get(name).getStatus();
    pods.get(name)
        .setStatus(
            before
                .edit()
                .addNewCondition()
                .withType("DisruptionTarget")
                .withStatus("True")
                .withReason(reason)
                .withLastTransitionTime(now.toString())
                .endCondition()
                .build());
  }

  void evict(String name, String reason) {
    mark(name, reason);
    delete(name, 30);
  }

  /**
   * As a kubelet does with a deleted pod, or Kubernetes with one on a node that is out of service.
   */
  void finishDeletion(String name) {
    pods.get(name).getStatus().setPhase("Failed");
    delete(name, 0);
  }

  void finishDeletions() {
    deleting().forEach(this::finishDeletion);
  }

  private void collect() {
    pods.values().removeIf(pod -> Fence.isForced(pod) && pod.getFinalizers().isEmpty());
  }

  /** As Kubernetes marks the pods of a node from which it does not hear. */
  void cutOff(String... names) {
    for (String name : names) {
      pods.get(name)
          .getStatus()
          .setConditions(
              List.of(
                  new PodConditionBuilder().withType("Ready").withStatus("False").build(),
                  new PodConditionBuilder()
                      .withType("ContainersReady")
                      .withStatus("True")
                      .build()));
    }
  }

  JobCondition condition(String type) {
    return status.conditions().stream().filter(c -> c.type().equals(type)).findAny().orElseThrow();
  }

  /** Has the launcher's report file hold these lines. */
  void log(String... reports) {
    RunReport report = RunReport.EMPTY;
    for (String line : reports) {
      report = report.after(line.replace('\'', '"'));
    }
    log = Optional.of(report);
  }

  @Override
  public Optional<String> lastWarning(Pod pod) {
    return kubeletWarning;
  }

  @Override
  public Optional<String> preemption(String namespace, String pod, Instant since) {
    return preemptionEvent;
  }

  @Override
  public Optional<GenericKubernetesResource> find(GenericKubernetesResource like) {
    return Optional.ofNullable(companions.get(like.getKind()));
  }

  @Override
  public Definition definition(Attachment attachment) {
    return definitions.getOrDefault(attachment.definition(), new Definition.Absent(true));
  }

  @Override
  public Stream<Pod> allPods() {
    return otherJobsPods.stream();
  }

  @Override
  public Optional<RunReport> report(Pod launcher) {
    return log;
  }

  @Override
  public Optional<String> lastLines(Pod launcher) {
    return output;
  }

  @Override
  public Optional<Instant> heartbeat(String node) {
    return heartbeat;
  }

  private void add(Pod pod) {
    pod.setStatus(new PodStatus());
    assertThat(pods.put(pod.getMetadata().getName(), pod)).as("a pod of that name").isNull();
  }

  private void setState(String name, ContainerState state) {
    String container = pods.get(name).getMetadata().getLabels().get(Labels.ROLE);
    pods.get(name)
        .getStatus()
        .setContainerStatuses(
            List.of(
                new ContainerStatusBuilder()
                    .withName(container)
                    .withState(state)
                    .withStarted(state.getRunning() != null)
                    .build()));
  }
}
