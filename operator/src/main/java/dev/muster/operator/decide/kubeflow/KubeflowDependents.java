package dev.muster.operator.decide.kubeflow;

import static java.util.Comparator.comparing;

import dev.muster.kubeflow.KubeflowLabels;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.state.PodStatuses;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.api.model.batch.v1.JobConditionBuilder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The launcher Job and the pods that a Kubeflow job owns, whichever operator made them. They are
 * all that is known of its progress.
 */
public final class KubeflowDependents {
  static final String RUNNING = "Running";
  static final String FAILED = "Failed";
  static final String SUCCEEDED = "Succeeded";

  private final JobIdentity job;
  private final Optional<Job> launcher;
  private final Optional<Job> named;
  private final Optional<String> cachedDiagnosis;
  private final List<Pod> launcherPods;
  private final List<Pod> orphanedLauncherPods;
  private final List<Pod> namesakeWorkers;
  private final Map<String, Pod> workers = new TreeMap<>();

  /**
   * Picks out the job's own objects.
   *
   * @param named the Job that has the launcher's name, whoever owns it
   * @param labelled the pods with the job's labels, whoever owns them
   * @param diagnosisCache gives the last diagnosis that the watch has shown in a pod of a Job
   */
  public KubeflowDependents(
      JobIdentity job,
      Optional<Job> named,
      Collection<Pod> labelled,
      Function<Job, Optional<String>> diagnosisCache) {
    this.job = job;
    launcher = named.filter(found -> found.hasOwnerReferenceFor(job.uid()));
    this.named = named;
    cachedDiagnosis = launcher.flatMap(diagnosisCache);
    launcherPods =
        launcher.stream()
            .flatMap(own -> labelled.stream().filter(pod -> pod.hasOwnerReferenceFor(own)))
            .sorted(comparing(pod -> pod.getMetadata().getCreationTimestamp()))
            .toList();
    orphanedLauncherPods =
        labelled.stream()
            .filter(
                pod ->
                    Role.LAUNCHER
                        .toString()
                        .equals(pod.getMetadata().getLabels().get(KubeflowLabels.ROLE)))
            .filter(pod -> launcher.filter(pod::hasOwnerReferenceFor).isEmpty())
            .toList();
    namesakeWorkers = labelled.stream().filter(job::belongsToDeletedNamesake).toList();
    for (Pod pod : labelled) {
      if (pod.hasOwnerReferenceFor(job.uid())) {
        workers.put(pod.getMetadata().getName(), pod);
      }
    }
  }

  Optional<Job> launcher() {
    return launcher;
  }

  boolean launcherHasOtherOwner() {
    return named.isPresent() && launcher.isEmpty();
  }

  /** The Job of the launcher's name, if it has Muster's finalizer. It may be a deleted job's. */
  Optional<Job> trackedLauncher() {
    return named.filter(found -> found.hasFinalizer(Labels.FINALIZER));
  }

  /** The launcher's Job, if it may make pods. */
  Optional<Job> startedLauncher() {
    return launcher.filter(own -> !Boolean.TRUE.equals(own.getSpec().getSuspend()));
  }

  /** The launcher Job's condition Complete or Failed. */
  Optional<JobCondition> finalCondition() {
    return launcher.stream()
        .flatMap(own -> Stream.ofNullable(own.getStatus()))
        .flatMap(status -> status.getConditions().stream())
        .filter(condition -> "True".equals(condition.getStatus()))
        .filter(condition -> List.of("Complete", FAILED).contains(condition.getType()))
        .findFirst()
        .or(this::uncountedSuccess);
  }

  /**
   * Finds a success in the pods of a deleted Job. Such a Job no longer counts its pods, though they
   * run on while its finalizer keeps it.
   */
  private Optional<JobCondition> uncountedSuccess() {
    return launcher
        .filter(Job::isMarkedForDeletion)
        .filter(
            _ ->
                inPhase(SUCCEEDED, launcherPods).stream()
                    .anyMatch(KubeflowDependents::wasUndisturbed))
        .map(_ -> new JobConditionBuilder().withType("Complete").withStatus("True").build());
  }

  private static boolean wasUndisturbed(Pod pod) {
    return !pod.isMarkedForDeletion()
        && PodStatuses.condition(pod, "DisruptionTarget", "True").isEmpty();
  }

  boolean launcherSucceeded() {
    return finalCondition()
        .filter(finalCondition -> !FAILED.equals(finalCondition.getType()))
        .isPresent();
  }

  /** The pods of the launcher's Job, the oldest first. */
  List<Pod> launcherPods() {
    return launcherPods;
  }

  /**
   * The pods of a launcher's Job that has been deleted, whether it was this job's or that of a
   * deleted job of the same name.
   */
  List<Pod> orphanedLauncherPods() {
    return orphanedLauncherPods;
  }

  /** The workers of a deleted job of this name. */
  List<Pod> namesakeWorkers() {
    return namesakeWorkers;
  }

  /** The launcher pods that may still run, including those of deleted Jobs. */
  List<Pod> liveLauncherPods(DecisionBuilder decision) {
    return Stream.concat(launcherPods.stream(), orphanedLauncherPods.stream())
        .filter(pod -> !PodFencing.hasEnded(pod, decision))
        .toList();
  }

  /** The last diagnosis of a launcher's pod, which may be gone. */
  Optional<String> cachedDiagnosis() {
    return cachedDiagnosis;
  }

  Collection<Pod> workers() {
    return workers.values();
  }

  /** The existing workers whose index is below {@code wanted}, in the order of their indexes. */
  List<Pod> workers(int wanted) {
    return IntStream.range(0, wanted)
        .mapToObj(job::workerName)
        .flatMap(name -> Stream.ofNullable(workers.get(name)))
        .toList();
  }

  List<Integer> missingWorkers(int wanted) {
    return IntStream.range(0, wanted)
        .filter(index -> !workers.containsKey(job.workerName(index)))
        .boxed()
        .toList();
  }

  /** The spec of a pod of the present run, if one has begun. */
  Optional<PodSpec> currentPodSpec() {
    return startedLauncher()
        .map(own -> own.getSpec().getTemplate().getSpec())
        .or(
            () ->
                workers().stream()
                    .filter(pod -> !pod.isMarkedForDeletion())
                    .map(Pod::getSpec)
                    .findFirst());
  }

  static List<Pod> inPhase(String phase, Collection<Pod> pods) {
    return pods.stream().filter(pod -> phase.equals(PodStatuses.status(pod).getPhase())).toList();
  }

  static boolean isReady(Pod pod) {
    return !pod.isMarkedForDeletion() && PodStatuses.condition(pod, "Ready", "True").isPresent();
  }
}
