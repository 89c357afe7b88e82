package dev.muster.operator.decide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.mpijob.MPIJobLifecycle;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.state.AttachmentLookup;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.ObservedState;
import dev.muster.operator.state.PodStatuses;
import dev.muster.operator.state.RunReport;
import dev.muster.plan.Attachment;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.LauncherInstruction;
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

/**
 * A muster.dev job of two workers in a simulated cluster, where the test acts as the kubelets and
 * the clock.
 */
public final class SimulatedJob implements ClusterQueries {
  public static final String LAUNCHER = "job-launcher";
  public static final String WORKER_0 = "job-worker-0";
  public static final String WORKER_1 = "job-worker-1";
  public static final String MPIEXEC_LOST = "{\"version\":1,\"reason\":\"MpiexecLost\"}";
  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  public final Map<String, Pod> pods = new TreeMap<>();
  public Instant now = Instant.parse("2030-01-01T00:00:00Z");
  public String runtimeImage = "runtime:1";
  public HostNetworkPolicy hostNetworkPolicy = new HostNetworkPolicy(Set.of("ns"), 20_000, 29_999);
  public final Map<String, AttachmentLookup> definitions = new TreeMap<>();
  public final List<Pod> otherJobsPods = new ArrayList<>();
  public Optional<RunReport> log = Optional.empty();
  public Optional<String> output = Optional.empty();
  public Optional<Instant> heartbeat = Optional.empty();
  public Optional<String> kubeletWarning = Optional.empty();
  public ClusterSettings settings = ClusterSettings.DEFAULT;
  public Optional<String> preemptionEvent = Optional.empty();

  /** The job's auxiliary objects, by their kind. */
  public final Map<String, GenericKubernetesResource> auxiliaryObjects = new TreeMap<>();

  /** What each worker's agent has printed. */
  public final Map<String, String> agentLogs = new TreeMap<>();

  /** How many pods the namespace's quota admits. */
  public int podQuota = Integer.MAX_VALUE;

  public MPIJobStatus status;
  private String metadata = "labels: {}";
  private String fields;
  private long generation = 1;
  private String runPolicy;
  private int created;
  private JobPlan plan;
  private ReconcileStep<MPIJobStatus> lastStep;

  public SimulatedJob(String runPolicy) {
    this(runPolicy, "");
  }

  /** A job with more fields in its spec, of which the first may be another number of workers. */
  public SimulatedJob(String runPolicy, String fields) {
    this.fields = fields.startsWith("workers:") ? fields : "workers: 2, " + fields;
    setPolicy(runPolicy);
  }

  public static SimulatedJob running(String runPolicy) {
    SimulatedJob simulation = new SimulatedJob(runPolicy);
    simulation.runAttempt();
    return simulation;
  }

  public static SimulatedJob inKueue(String runPolicy) {
    return with("labels: {kueue.x-k8s.io/queue-name: fast}", runPolicy);
  }

  public static SimulatedJob with(String metadata, String runPolicy) {
    return with(metadata, runPolicy, "");
  }

  public static SimulatedJob with(String metadata, String runPolicy, String fields) {
    SimulatedJob simulation = new SimulatedJob(runPolicy, fields);
    simulation.metadata = metadata;
    simulation.setPolicy(runPolicy);
    return simulation;
  }

  /** Replaces the fields of the spec, which must include its workers. */
  public void setFields(String fields) {
    this.fields = fields;
    generation++;
    setPolicy(runPolicy);
  }

  public void setPolicy(String runPolicy) {
    this.runPolicy = runPolicy;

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

  /** Changes {@code spec.workers} of a job with minWorkers. */
  public void scale(int workers) {
    setFields(fields.replaceFirst("workers: [0-9]+", "workers: " + workers));
  }

  public void runAttempt() {
    settle();
    pods.keySet().forEach(this::start);
    settle();
    assertThat(status.phase()).isEqualTo(Phase.RUNNING);
  }

  /** Decides with a new operator each time, and stores the status, but takes no action. */
  public Decision decide() {
    lastStep =
        new MPIJobLifecycle(new RuntimeImage(runtimeImage, "Never"), hostNetworkPolicy, settings)
            .next(plan, new ObservedState(generation, status, pods.values(), this, now));
    status = lastStep.status();
    return lastStep.decision();
  }

  /** Has the API server refuse an action of the last decision. Stores the status that follows. */
  public Decision block(Blocker blocker) {
    Decision decision = MPIJobLifecycle.afterBlocked(lastStep, blocker, now).decision();
    status = decision.status();
    return decision;
  }

  /** Decides and acts until nothing changes. */
  public Decision settle() {
    for (int round = 0; round < 10; round++) {
      MPIJobStatus before = status;
      int podsBefore = pods.size();
      Decision decision = decide();
      Optional<Decision> refusal = performAll(decision.actions());
      if (status.equals(before)
          && (decision.actions().isEmpty() || (refusal.isPresent() && pods.size() == podsBefore))) {
        return refusal.orElse(decision);
      }
    }
    throw new AssertionError("The job never settles: " + decide());
  }

  /** Takes actions up to the first that the quota refuses, and returns the decision after that. */
  public Optional<Decision> performAll(List<Action> actions) {
    for (Action action : actions) {
      String pod =
          switch (action) {
            case Action.CreateLauncher _ -> LAUNCHER;
            case Action.CreateWorker worker -> "job-worker-" + worker.index();
            default -> null;
          };
      if (pod != null && pods.size() >= podQuota) {
        return Optional.of(
            block(Blocker.forbidden("pods \"" + pod + "\" is forbidden: exceeded quota: pods")));
      }
      perform(action);
    }
    return Optional.empty();
  }

  public void perform(Action action) {
    Attempt attempt =
        new Attempt(
            plan, lastStep.attempt().number(), new RuntimeImage("runtime", "Never"), settings);
    switch (action) {
      case Action.CreateSecret _ -> {}
      case Action.CreateWorker(int index, WorkerAllocation allocation) ->
          add(WorkerPod.build(attempt, index, allocation));
      case Action.CreateLauncher _ -> add(LauncherPod.build(attempt));
      case Action.PublishHostfile(Pod pod, String text) ->
          pod.getMetadata().getAnnotations().put(HostfileVolume.ANNOTATION, text);
      case Action.StartAttempt(Pod pod, String hostfile, int number) -> {
        pod.getMetadata().getAnnotations().put(HostfileVolume.ANNOTATION, hostfile);
        pod.getMetadata().getAnnotations().put(LauncherInstruction.ANNOTATION, "run " + number);
      }
      case Action.StopPod(Pod pod) -> pod.getSpec().setActiveDeadlineSeconds(1L);
      case Action.DeletePod(Pod pod) -> delete(pod.getMetadata().getName(), 30);
      case Action.ForceDeletePod(Pod pod) -> delete(pod.getMetadata().getName(), 0);
      case Action.AnnotatePod(Pod pod, String key, String value) ->
          pod.getMetadata().getAnnotations().put(key, value);
      case Action.AddFinalizer(Pod pod) -> pod.addFinalizer(Labels.FINALIZER);
      case Action.RemoveFinalizer(Pod pod, String finalizer) -> {
        pod.removeFinalizer(finalizer);
        removeDeletedPods();
      }
      case Action.Create(HasMetadata object) ->
          auxiliaryObjects.putIfAbsent(object.getKind(), (GenericKubernetesResource) object);
      case Action.Delete(HasMetadata object) -> auxiliaryObjects.remove(object.getKind());
      case Action.Update update -> throw new AssertionError(update);
      case Action.DeleteJob _ -> throw new AssertionError("The job was deleted.");
    }
  }

  public void pass(long seconds) {
    now = now.plusSeconds(seconds);
  }

  public void start(String name) {
    pods.get(name).getStatus().getConditions().removeIf(c -> c.getType().equals("PodScheduled"));
    setState(name, new ContainerStateBuilder().withNewRunning(now.toString()).build());
    pods.get(name).getSpec().setNodeName("node-of-" + name);
    pods.get(name).getStatus().setPodIP(name.equals(WORKER_0) ? "10.0.0.1" : "fd00::2");
  }

  public void exit(String name, int code, String reason, String message) {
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

  /** Has mpiexec exit with a diagnosis of rank 1, which is the one on the second worker. */
  public void failWithDiagnosis(String reason, int code) {
    exit(
        LAUNCHER,
        code,
        "Error",
        """
        {"version":1,"reason":"%s","rank":1,"host":"job-worker-1","exitCode":%d,"message":"why"}"""
            .formatted(reason, code));
  }

  public void setStatus(String name, String yaml) {
    pods.get(name).setStatus(YAML.unmarshal(yaml, PodStatus.class));
  }

  public List<String> deleting() {
    return pods.keySet().stream().filter(name -> pods.get(name).isMarkedForDeletion()).toList();
  }

  /** Marks a pod as deleted, as the API server does. */
  public void delete(String name, long graceSeconds) {
    pods.get(name).getMetadata().setDeletionTimestamp(now.plusSeconds(graceSeconds).toString());
    pods.get(name).getMetadata().setDeletionGracePeriodSeconds(graceSeconds);
    removeDeletedPods();
  }

  /** Adds the condition of a disruption, as whoever causes it does. */
  public void addDisruption(String name, String reason) {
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

  public void evict(String name, String reason) {
    addDisruption(name, reason);
    delete(name, 30);
  }

  /**
   * Ends a pod and removes it, as a kubelet does with a deleted pod, or Kubernetes with one on a
   * node that is out of service.
   */
  public void finishDeletion(String name) {
    pods.get(name).getStatus().setPhase("Failed");
    delete(name, 0);
  }

  public void finishDeletions() {
    deleting().forEach(this::finishDeletion);
  }

  private void removeDeletedPods() {
    pods.values().removeIf(pod -> PodStatuses.isForceDeleted(pod) && pod.getFinalizers().isEmpty());
  }

  /** Marks pods as Kubernetes marks those of a node from which it does not hear. */
  public void cutOff(String... names) {
    for (String name : names) {
      pods.get(name)
          .getStatus()
          .setConditions(
              new ArrayList<>(
                  List.of(
                      new PodConditionBuilder().withType("Ready").withStatus("False").build(),
                      new PodConditionBuilder()
                          .withType("ContainersReady")
                          .withStatus("True")
                          .build())));
    }
  }

  public JobCondition condition(String type) {
    return status.conditions().stream().filter(c -> c.type().equals(type)).findAny().orElseThrow();
  }

  /** Has a launcher that restarts in place report the end of its attempt. */
  public void endAttempt(int exitCode, String reason, String host) {
    String message =
        "{'version':1,'reason':'%s','rank':1,'host':'%s','exitCode':%d,'message':'why'}"
            .formatted(reason, host, exitCode);
    int attempt = instruction().attempt();
    log(
        "{'kind':'AttemptStarted','attempt':%d}".formatted(attempt),
        "{'kind':'AttemptEnded','attempt':%d,'exitCode':%d,'time':%d,'message':'%s'}"
            .formatted(
                attempt,
                exitCode,
                now.toEpochMilli(),
                reason.isEmpty() ? "" : message.replace("'", "\\'")));
  }

  /** The launcher's instruction, or null. */
  public LauncherInstruction instruction() {
    return Optional.ofNullable(pods.get(LAUNCHER)).flatMap(LauncherInstruction::of).orElse(null);
  }

  /** The workers in the launcher's hostfile. */
  public List<String> hosts() {
    return pods.get(LAUNCHER)
        .getMetadata()
        .getAnnotations()
        .get(HostfileVolume.ANNOTATION)
        .lines()
        .map(line -> line.replaceAll(".*name=", ""))
        .toList();
  }

  /** Makes the status that of a job which an earlier release has started. */
  public void forgetRestartState() {
    ObjectNode stored = YAML.convertValue(status, ObjectNode.class);
    status = YAML.convertValue(stored.without("restartState"), MPIJobStatus.class);
  }

  public String uid(String name) {
    return pods.get(name).getMetadata().getUid();
  }

  /** Marks a pod as the scheduler does if no node has room for it. */
  public void findNoNode(String name) {
    setStatus(
        name,
        "--- {conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: no room}]}");
  }

  /** Has the launcher's report file hold these lines. */
  public void log(String... reports) {
    RunReport report = RunReport.EMPTY;
    for (String line : reports) {
      report = report.withLines(line.replace('\'', '"'));
    }
    log = Optional.of(report);
  }

  @Override
  public Optional<String> lastWarning(Pod pod) {
    return kubeletWarning;
  }

  @Override
  public Optional<String> preemptionEvent(String namespace, String pod, Instant since) {
    return preemptionEvent;
  }

  @Override
  public Optional<GenericKubernetesResource> find(GenericKubernetesResource like) {
    return Optional.ofNullable(auxiliaryObjects.get(like.getKind()));
  }

  @Override
  public AttachmentLookup attachmentDefinition(Attachment attachment) {
    return definitions.getOrDefault(attachment.definition(), new AttachmentLookup.Absent(true));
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
  public Optional<String> lastLines(Pod pod) {
    return pod.getMetadata().getName().equals(LAUNCHER)
        ? output
        : Optional.ofNullable(agentLogs.get(pod.getMetadata().getName()));
  }

  @Override
  public Optional<Instant> nodeHeartbeat(String node) {
    return heartbeat;
  }

  private void add(Pod pod) {
    pod.setStatus(new PodStatus());
    pod.getMetadata().setCreationTimestamp(now.toString());
    pod.getMetadata().setUid("uid-" + created++);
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
