package dev.muster.operator.kubeflow;

import static dev.muster.operator.kubeflow.Children.FAILED;
import static dev.muster.operator.kubeflow.Children.RUNNING;
import static dev.muster.operator.kubeflow.Children.inPhase;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.CleanPodPolicy;
import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowObjects;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.operator.lifecycle.Action;
import dev.muster.operator.lifecycle.Course;
import dev.muster.operator.lifecycle.Decision;
import dev.muster.operator.lifecycle.Fence;
import dev.muster.operator.lifecycle.Outcome;
import dev.muster.operator.lifecycle.Pods;
import dev.muster.operator.lifecycle.TimeToLive;
import dev.muster.operator.lifecycle.Tracking;
import dev.muster.plan.Labels;
import dev.muster.pods.Hostfile;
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
 * The course of a Kubeflow job. Its launcher is a batch Job, which alone is retried, and a missing
 * worker is made again.
 *
 * @param config the ConfigMap of the job's name, whoever owns it
 * @param completed whether the stored status has a completion time
 */
record KubeflowCourse(
    KubeflowPlan plan,
    KubeflowObjects objects,
    Children children,
    Supplier<Optional<ConfigMap>> config,
    boolean completed)
    implements Course {

  @Override
  public Outcome outcome(Decision job) {
    if (children.launcherSucceeded()) {
      return new Outcome.Succeeded();
    }
    return children
        .ending()
        .map(this::failure)
        .or(this::eviction)
        .<Outcome>map(Outcome.Failed::new)
        .orElseGet(Outcome.Open::new);
  }

  private Failure failure(JobCondition ending) {
    String reason = requireNonNullElse(ending.getReason(), "MPIJobFailed");
    String message =
        requireNonNullElse(ending.getMessage(), KubeflowStatuses.subject(plan) + " has failed");
    Optional<Failure> cause =
        Diagnoses.latest(children)
            .or(
                () ->
                    inPhase(FAILED, children.launcherPods()).reversed().stream()
                        .map(Pods::status)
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
            .filter(pod -> "Evicted".equals(Pods.status(pod).getReason()))
            .count();
    String message = evicted + "/" + plan.jobPlan().workers() + " workers are evicted";
    return evicted == 0 || plan.jobPlan().policy().suspend()
        ? Optional.empty()
        : Optional.of(Failure.of("MPIJobEvicted", message));
  }

  @Override
  public void advance(Decision job) {
    Tracking.release(children.strayLauncherPods().stream(), job);
    Optional<Job> spent =
        children
            .trackedLauncher()
            .filter(launcher -> launcher.isMarkedForDeletion() || children.launcherIsAnothers());
    if (spent.isPresent()) {
      job.take(new Action.Update(released(spent.get()).build()));
      return;
    }
    if (plan.agents()) {
      Diagnoses.keep(children, job);
    }
    if (children.launcherIsAnothers()) {
      job.take(new Action.Create(objects.launcher())); // The refusal says whose it is.
    } else if (witness(job).holds()) {
      job.phase = Phase.PENDING;
    } else if (children.launcher().isPresent() && children.startedLauncher().isEmpty()) {
      // A queue edits the templates of a suspended job, and a Job's template cannot change.
      job.take(new Action.Delete(children.launcher().orElseThrow()));
    } else {
      run(job);
    }
  }

  @Override
  public LauncherFence witness(Decision job) {
    return new LauncherFence(plan, children, job);
  }

  private void run(Decision job) {
    int wanted = plan.jobPlan().workers();
    List<Pod> workers = workers();
    boolean ready = workers.size() == wanted && workers.stream().allMatch(Children::isReady);
    List<HasMetadata> missing = new ArrayList<>();
    children.missingWorkers(wanted).forEach(index -> missing.add(objects.worker(index)));
    if (children.launcher().isEmpty() && (ready || !plan.launcherWaits())) {
      missing.add(objects.launcher());
    }
    create(missing, job);

    Set<String> kept = Set.copyOf(names(workers));
    Fence.remove(
        children.workers().stream()
            .filter(pod -> pod.isMarkedForDeletion() || !kept.contains(pod.getMetadata().getName()))
            .toList(),
        witness(job),
        job);
    children.launcher().ifPresent(launcher -> safeguard(launcher, job));
    if (plan.agents() && ready) {
      publishHostfile(Hostfile.text(plan.jobPlan(), workers), job);
    }
    if (!inPhase(RUNNING, children.launcherPods()).isEmpty()
        && inPhase(RUNNING, workers).size() == wanted) {
      job.phase = Phase.RUNNING;
    }
  }

  /** A Job that another operator made may vanish unseen, or replace a pod that still runs. */
  private static void safeguard(Job launcher, Decision job) {
    JobSpecBuilder safe = launcher.getSpec().edit().withTtlSecondsAfterFinished(null);
    if ("TerminatingOrFailed".equals(safe.getPodReplacementPolicy())) {
      safe.withPodReplacementPolicy("Failed");
    }
    Job kept = launcher.edit().withSpec(safe.build()).build();
    if (!launcher.isMarkedForDeletion()) {
      kept.addFinalizer(Labels.FINALIZER);
    }
    if (!kept.equals(launcher)) {
      job.take(new Action.Update(kept));
    }
  }

  private static JobBuilder released(Job launcher) {
    return launcher.edit().editMetadata().removeFromFinalizers(Labels.FINALIZER).endMetadata();
  }

  /** Keeps the ConfigMap up to date, and makes what is missing after all that it depends on. */
  private void create(List<HasMetadata> missing, Decision job) {
    ConfigMap wanted = objects.config(names(inPhase(RUNNING, workers())));
    ConfigMap stored =
        config
            .get()
            .filter(found -> found.hasOwnerReferenceFor(plan.identity().uid()))
            .orElse(null);
    if (stored == null) {
      job.take(new Action.Create(wanted));
    } else if (!wanted.getData().equals(stored.getData())) {
      job.take(new Action.Update(stored.edit().withData(wanted.getData()).build()));
    }
    if (!missing.isEmpty()) {
      objects.serviceAndSecrets().forEach(object -> job.take(new Action.Create(object)));
      missing.forEach(object -> job.take(new Action.Create(object)));
    }
  }

  private void publishHostfile(String text, Decision job) {
    for (Pod launcher : children.launcherPods()) {
      // No rank starts until the pod is sure to keep its diagnosis.
      if (launcher.hasFinalizer(Labels.FINALIZER)
          && !Pods.isTerminal(launcher)
          && !text.equals(launcher.getMetadata().getAnnotations().get(HostfileVolume.ANNOTATION))) {
        job.take(new Action.PublishHostfile(launcher, text));
      }
    }
  }

  @Override
  public void whileSuspended(Decision job) {
    children
        .startedLauncher()
        .map(launcher -> released(launcher).editSpec().withSuspend(true).endSpec().build())
        .or(() -> children.trackedLauncher().map(launcher -> released(launcher).build()))
        .ifPresent(suspended -> job.take(new Action.Update(suspended)));
    releaseLauncherPods(job);
    witness(job).explain();
    create(children.launcher().isEmpty() ? List.of(objects.launcher()) : List.of(), job);
  }

  private void releaseLauncherPods(Decision job) {
    Tracking.release(
        Stream.concat(children.launcherPods().stream(), children.strayLauncherPods().stream()),
        job);
  }

  @Override
  public void afterFinish(Decision job) {
    releaseLauncherPods(job);
    children
        .trackedLauncher()
        .ifPresentOrElse(
            launcher -> job.take(new Action.Update(released(launcher).build())),
            () -> startTimeToLive(job));
    boolean all = plan.jobPlan().policy().cleanPodPolicy() == CleanPodPolicy.ALL || hasExpired(job);
    if (cleansUp(job)) {
      Fence.remove(
          children.workers().stream().filter(pod -> all || !Pods.isTerminal(pod)).toList(),
          witness(job),
          job);
    }
  }

  /** An evicted job has failed, but nothing is removed until its launcher has ended too. */
  private boolean cleansUp(Decision job) {
    return (completed || children.ending().isPresent())
        && (plan.jobPlan().policy().cleanPodPolicy() != CleanPodPolicy.NONE || hasExpired(job));
  }

  /**
   * A job in Git is not deleted when it is done with, so its time to live takes its workers too.
   */
  private boolean hasExpired(Decision job) {
    return completed
        && plan.jobPlan().policy().trackedByGitOps()
        && TimeToLive.isOver(
            Optional.ofNullable(plan.runPolicy().ttlSecondsAfterFinished())
                .map(Duration::ofSeconds),
            job);
  }

  private void startTimeToLive(Decision job) {
    Integer seconds = plan.runPolicy().ttlSecondsAfterFinished();
    Job launcher = children.launcher().orElse(null);
    if (completed
        && seconds != null
        && launcher != null
        && !seconds.equals(launcher.getSpec().getTtlSecondsAfterFinished())) {
      job.take(
          new Action.Update(
              launcher.edit().editSpec().withTtlSecondsAfterFinished(seconds).endSpec().build()));
    }
  }

  /** Workers that are kept keep their PodGroup and NetworkPolicy. */
  @Override
  public List<GenericKubernetesResource> companions(Decision job) {
    return job.phase.finished() && !cleansUp(job) ? List.of() : objects.auxiliaryObjects();
  }

  private List<Pod> workers() {
    return children.workers(plan.jobPlan().workers());
  }

  private static List<String> names(List<Pod> pods) {
    return pods.stream().map(pod -> pod.getMetadata().getName()).toList();
  }
}
