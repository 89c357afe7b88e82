package dev.muster.operator.decide.kubeflow;

import static dev.muster.operator.decide.kubeflow.KubeflowDependents.FAILED;
import static dev.muster.operator.decide.kubeflow.KubeflowDependents.RUNNING;
import static dev.muster.operator.decide.kubeflow.KubeflowDependents.inPhase;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.CleanPodPolicy;
import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowObjects;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.operator.decide.JobKind;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.decide.policy.TtlAfterFinishedPolicy;
import dev.muster.operator.state.PodStatuses;
import dev.muster.plan.Labels;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpecBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The Kubeflow kind of job. Its launcher is a batch Job, which alone is retried, and a missing
 * worker is created again.
 *
 * @param config the ConfigMap of the job's name, whoever owns it
 * @param completed whether the stored status has a completion time
 */
record KubeflowJobKind(
    KubeflowPlan plan,
    KubeflowObjects objects,
    KubeflowDependents dependents,
    Supplier<Optional<ConfigMap>> config,
    boolean completed)
    implements JobKind {

  @Override
  public AttemptOutcome outcome(DecisionBuilder decision) {
    if (dependents.launcherSucceeded()) {
      return new AttemptOutcome.Succeeded();
    }
    return dependents
        .finalCondition()
        .map(this::failure)
        .or(this::eviction)
        .<AttemptOutcome>map(AttemptOutcome.Failed::new)
        .orElseGet(AttemptOutcome.InProgress::new);
  }

  private Failure failure(JobCondition finalCondition) {
    String reason = requireNonNullElse(finalCondition.getReason(), "MPIJobFailed");
    String message =
        requireNonNullElse(
            finalCondition.getMessage(), KubeflowStatusMapper.subject(plan) + " has failed");
    Optional<Failure> cause =
        LauncherDiagnoses.latest(dependents)
            .or(
                () ->
                    inPhase(FAILED, dependents.launcherPods()).reversed().stream()
                        .map(PodStatuses::status)
                        .map(
                            pod ->
                                Failure.of(
                                    requireNonNullElse(pod.getReason(), ""),
                                    requireNonNullElse(pod.getMessage(), "")))
                        .findFirst());
    return cause
        .filter(_ -> reason.equals("BackoffLimitExceeded"))
        .map(last -> Failure.of(reason + "/" + last.reason(), message + ": " + last.message()))
        .orElse(Failure.of(reason, message));
  }

  private Optional<Failure> eviction() {
    long evicted =
        inPhase(FAILED, workers()).stream()
            .filter(pod -> "Evicted".equals(PodStatuses.status(pod).getReason()))
            .count();
    String message = evicted + "/" + plan.jobPlan().workers() + " workers are evicted";
    return evicted == 0 || plan.jobPlan().policy().suspend()
        ? Optional.empty()
        : Optional.of(Failure.of("MPIJobEvicted", message));
  }

  @Override
  public void advance(DecisionBuilder decision) {
    TrackingFinalizer.remove(dependents.orphanedLauncherPods().stream(), decision);
    Optional<Job> obsolete =
        dependents
            .trackedLauncher()
            .filter(
                launcher -> launcher.isMarkedForDeletion() || dependents.launcherHasOtherOwner());
    if (obsolete.isPresent()) {
      decision.addAction(new Action.Update(withoutFinalizer(obsolete.get()).build()));
      return;
    }
    if (plan.agents()) {
      LauncherDiagnoses.store(dependents, decision);
    }
    if (dependents.launcherHasOtherOwner()) {
      // The API server refuses this, and the warning then names the other owner's Job.
      decision.addAction(new Action.Create(objects.launcher()));
    } else if (fencing(decision).blocksJob()) {
      decision.setPhase(Phase.PENDING);
    } else if (dependents.launcher().isPresent() && dependents.startedLauncher().isEmpty()) {
      // A queue edits the templates of a suspended job, and a Job's template cannot change.
      decision.addAction(new Action.Delete(dependents.launcher().orElseThrow()));
    } else {
      run(decision);
    }
  }

  @Override
  public TerminationBound terminationBound(DecisionBuilder decision) {
    return fencing(decision);
  }

  private LauncherFencing fencing(DecisionBuilder decision) {
    return new LauncherFencing(plan, dependents, decision);
  }

  private void run(DecisionBuilder decision) {
    int wanted = plan.jobPlan().workers();
    List<Pod> workers = workers();
    boolean ready =
        workers.size() == wanted && workers.stream().allMatch(KubeflowDependents::isReady);
    List<HasMetadata> missing = new ArrayList<>();
    dependents.missingWorkers(wanted).forEach(index -> missing.add(objects.worker(index)));
    if (dependents.launcher().isEmpty() && (ready || !plan.launcherWaits())) {
      missing.add(objects.launcher());
    }
    create(missing, decision);

    Set<String> kept = Set.copyOf(names(workers));
    PodFencing.remove(
        dependents.workers().stream()
            .filter(pod -> pod.isMarkedForDeletion() || !kept.contains(pod.getMetadata().getName()))
            .toList(),
        terminationBound(decision),
        decision);
    dependents.launcher().ifPresent(launcher -> adopt(launcher, decision));
    if (plan.agents() && ready) {
      publishHostfile(workers, decision);
    }
    if (!inPhase(RUNNING, dependents.launcherPods()).isEmpty()
        && inPhase(RUNNING, workers).size() == wanted) {
      decision.setPhase(Phase.RUNNING);
    }
  }

  /**
   * Adjusts a Job that another operator created, so that it can neither vanish unseen nor replace a
   * pod that still runs.
   */
  private static void adopt(Job launcher, DecisionBuilder decision) {
    JobSpecBuilder safe = launcher.getSpec().edit().withTtlSecondsAfterFinished(null);
    if ("TerminatingOrFailed".equals(safe.getPodReplacementPolicy())) {
      safe.withPodReplacementPolicy("Failed");
    }
    Job kept = launcher.edit().withSpec(safe.build()).build();
    if (!launcher.isMarkedForDeletion()) {
      kept.addFinalizer(Labels.FINALIZER);
    }
    if (!kept.equals(launcher)) {
      decision.addAction(new Action.Update(kept));
    }
  }

  private static JobBuilder withoutFinalizer(Job launcher) {
    return launcher.edit().editMetadata().removeFromFinalizers(Labels.FINALIZER).endMetadata();
  }

  /**
   * Keeps the ConfigMap up to date, and creates the missing objects after those that they depend
   * on.
   */
  private void create(List<HasMetadata> missing, DecisionBuilder decision) {
    ConfigMap wanted = objects.config(names(inPhase(RUNNING, workers())));
    ConfigMap stored =
        config
            .get()
            .filter(found -> found.hasOwnerReferenceFor(plan.identity().uid()))
            .orElse(null);
    if (stored == null) {
      decision.addAction(new Action.Create(wanted));
    } else if (!wanted.getData().equals(stored.getData())) {
      decision.addAction(new Action.Update(stored.edit().withData(wanted.getData()).build()));
    }
    if (!missing.isEmpty()) {
      objects.serviceAndSecrets().forEach(object -> decision.addAction(new Action.Create(object)));
      missing.forEach(object -> decision.addAction(new Action.Create(object)));
    }
  }

  private void publishHostfile(List<Pod> workers, DecisionBuilder decision) {
    for (Pod launcher : dependents.launcherPods()) {
      String text = objects.agentHostfile(launcher, workers);
      // No rank starts until the pod is sure to keep its diagnosis.
      if (launcher.hasFinalizer(Labels.FINALIZER)
          && !text.isEmpty()
          && !PodStatuses.isTerminal(launcher)
          && !text.equals(launcher.getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))) {
        decision.addAction(new Action.PublishHostfile(launcher, text));
      }
    }
  }

  @Override
  public void whileSuspended(DecisionBuilder decision) {
    dependents
        .startedLauncher()
        .map(launcher -> withoutFinalizer(launcher).editSpec().withSuspend(true).endSpec().build())
        .or(() -> dependents.trackedLauncher().map(launcher -> withoutFinalizer(launcher).build()))
        .ifPresent(suspended -> decision.addAction(new Action.Update(suspended)));
    releaseLauncherPods(decision);
    fencing(decision).reportUnreachable();
    create(dependents.launcher().isEmpty() ? List.of(objects.launcher()) : List.of(), decision);
  }

  private void releaseLauncherPods(DecisionBuilder decision) {
    TrackingFinalizer.remove(
        Stream.concat(
            dependents.launcherPods().stream(), dependents.orphanedLauncherPods().stream()),
        decision);
  }

  @Override
  public void afterFinish(DecisionBuilder decision) {
    releaseLauncherPods(decision);
    dependents
        .trackedLauncher()
        .ifPresentOrElse(
            launcher -> decision.addAction(new Action.Update(withoutFinalizer(launcher).build())),
            () -> startTimeToLive(decision));
    boolean all =
        plan.jobPlan().policy().cleanPodPolicy() == CleanPodPolicy.ALL || hasExpired(decision);
    if (cleansUp(decision)) {
      PodFencing.remove(
          dependents.workers().stream().filter(pod -> all || !PodStatuses.isTerminal(pod)).toList(),
          terminationBound(decision),
          decision);
    }
  }

  /** An evicted job has failed, but nothing is removed until its launcher has ended too. */
  private boolean cleansUp(DecisionBuilder decision) {
    return (completed || dependents.finalCondition().isPresent())
        && (plan.jobPlan().policy().cleanPodPolicy() != CleanPodPolicy.NONE
            || hasExpired(decision));
  }

  /**
   * A job that a GitOps tool tracks is not deleted after it ends, so its workers are deleted when
   * its time to live is over.
   */
  private boolean hasExpired(DecisionBuilder decision) {
    return completed
        && plan.jobPlan().policy().trackedByGitOps()
        && TtlAfterFinishedPolicy.isOver(
            Optional.ofNullable(plan.runPolicy().ttlSecondsAfterFinished())
                .map(Duration::ofSeconds),
            decision);
  }

  private void startTimeToLive(DecisionBuilder decision) {
    Integer seconds = plan.runPolicy().ttlSecondsAfterFinished();
    Job launcher = dependents.launcher().orElse(null);
    if (completed
        && seconds != null
        && launcher != null
        && !seconds.equals(launcher.getSpec().getTtlSecondsAfterFinished())) {
      decision.addAction(
          new Action.Update(
              launcher.edit().editSpec().withTtlSecondsAfterFinished(seconds).endSpec().build()));
    }
  }

  /** Workers that are kept keep their PodGroup and NetworkPolicy. */
  @Override
  public List<GenericKubernetesResource> auxiliaryObjects(DecisionBuilder decision) {
    return decision.phase().finished() && !cleansUp(decision)
        ? List.of()
        : objects.auxiliaryObjects();
  }

  private List<Pod> workers() {
    return dependents.workers(plan.jobPlan().workers());
  }

  private static List<String> names(List<Pod> pods) {
    return pods.stream().map(pod -> pod.getMetadata().getName()).toList();
  }
}
