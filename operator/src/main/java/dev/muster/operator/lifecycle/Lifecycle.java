package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.STALLED;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A job's state machine. */
public final class Lifecycle {
  /** Nothing tells the operator when a quota, an admission policy or an attachment changes. */
  public static final Duration RETRY_REFUSED = Duration.ofSeconds(5);

  private final String runtimeImage;
  private final HostNetworking hostNetworking;
  private final ClusterSettings settings;

  /** A lifecycle in which jobs that have not yet started get the given runtime image. */
  public Lifecycle(String runtimeImage, HostNetworking hostNetworking, ClusterSettings settings) {
    this.hostNetworking = hostNetworking;
    this.runtimeImage = runtimeImage;
    this.settings = settings;
  }

  /** The next step of a muster.dev job. */
  public Verdict next(JobPlan plan, Observed observed) {
    return next(plan, observed, new AgentCourse(plan, observed, hostNetworking, settings));
  }

  public Verdict next(JobPlan plan, Observed observed, Course course) {
    Decision job = new Decision(observed.generation(), observed.status(), observed.now());
    JobPods pods = new JobPods(plan, observed.pods());
    Surroundings surroundings = observed.surroundings();

    Fence.forget(job);

    // What has already happened outranks a suspension or a deadline that is noticed with it.
    if (inAttempt(job)) {
      switch (course.outcome(job)) {
        case Outcome.Succeeded _ -> succeed(job);
        case Outcome.Failed(Failure failure) -> {
          job.lastOutput = LastOutput.of(pods, surroundings);
          failAttempt(plan, job, failure);
        }
        case Outcome.Preempted(Failure cause) -> {
          job.lastOutput = LastOutput.of(pods, surroundings);
          preempt(plan, job, cause);
        }
        case Outcome.Settling _ -> {
          return job.verdict();
        }
        case Outcome.Open _ -> {}
      }
    }
    if (!job.phase.finished()) {
      if (plan.policy().suspend()) {
        suspend(job);
        course.whileSuspended(job);
      } else {
        Deadline.exceeded(plan.policy(), job)
            .ifPresent(
                failure -> {
                  if (inAttempt(job)) {
                    job.lastOutput = LastOutput.of(pods, surroundings);
                  }
                  fail(job, failure);
                });
      }
    }

    // Only the pods of an open attempt have anything to tell.
    Tracking.release(
        observed.pods().stream()
            .filter(pod -> !inAttempt(job) || !pod.hasOwnerReferenceFor(plan.identity().uid())),
        job);
    if (job.phase.finished()) {
      course.afterFinish(job);
      if (pods.all().noneMatch(JobPod::running)) {
        dismissCompanions(plan, course, surroundings, job);
      }
    } else if (inAttempt(job)) {
      advance(plan, course, job);
    } else if (!pods.isEmpty()) {
      Fence.remove(pods.list(), course.witness(job), job);
    } else if (dismissCompanions(plan, course, surroundings, job)
        && !plan.policy().suspend()
        && Backoff.elapsed(job)) {
      beginAttempt(plan, job);
      advance(plan, course, job);
    }
    return job.verdict();
  }

  /** What becomes of a job when the cluster refuses one of its objects, or its hostfile. */
  public static Verdict refused(
      long generation, MPIJobStatus status, Refusal refusal, Instant now) {
    Decision job = new Decision(generation, status, now);
    refuse(job, refusal);
    return job.verdict();
  }

  private void advance(JobPlan plan, Course course, Decision job) {
    hostNetworking
        .refusal(plan)
        .filter(_ -> !job.holds(CREATED))
        .ifPresentOrElse(refusal -> refuse(job, refusal), () -> course.advance(job));
    job.beforeCreating(() -> companions(course, job));
  }

  private boolean dismissCompanions(
      JobPlan plan, Course course, Surroundings surroundings, Decision job) {
    return job.attempt == 0
        || Cleanup.dismiss(companions(course, job), plan.identity(), surroundings, job);
  }

  private List<GenericKubernetesResource> companions(Course course, Decision job) {
    return settings.gangScheduler().isPresent() || settings.networkPolicies()
        ? course.companions(job)
        : List.of();
  }

  /** Has a job wait for what stands in its way, or fail if that will never change. */
  public static void refuse(Decision job, Refusal refusal) {
    if (!job.holds(CREATED)) {
      job.set(CREATED, false, refusal.reason(), refusal.message());
    }
    if (refusal.permanent()) {
      job.lastOutput = null;
      fail(job, Failure.of(refusal.reason(), refusal.message()));
    } else {
      job.set(RUNNING, false, refusal.reason(), refusal.message());
      job.recheckAt(job.now.plus(RETRY_REFUSED));
    }
  }

  private static boolean inAttempt(Decision job) {
    return job.attempt > 0 && (job.phase == Phase.PENDING || job.phase == Phase.RUNNING);
  }

  private void beginAttempt(JobPlan plan, Decision job) {
    job.phase = Phase.PENDING;
    job.attempt++;
    job.report = RunReport.EMPTY;
    if (job.runtimeImage == null) {
      job.runtimeImage = runtimeImage;
    }
    // The wait in Kueue does not count towards the deadline.
    if (job.startTime == null && plan.queueing().kueue().isEmpty()) {
      job.startTime = job.now;
    }
    String message = "Creating the pods of attempt " + job.attempt + ".";
    job.set(CREATED, false, Startup.STARTING, message);
    job.set(RUNNING, false, Startup.STARTING, message);
    job.clear(RESTARTING, "Restarted", "Attempt " + job.attempt + " has begun.");
    job.clear(SUSPENDED, "Resumed", "Attempt " + job.attempt + " has begun.");
  }

  private static void suspend(Decision job) {
    String message = "spec.runPolicy.suspend is true.";
    leave(job, Phase.SUSPENDED, SUSPENDED, "Suspended", message);
    job.clear(CREATED, "Suspended", message);
    job.startTime = null;
  }

  private static void failAttempt(JobPlan plan, Decision job, Failure failure) {
    if (Backoff.allowsRestart(plan.policy(), job, failure)) {
      job.restarts++;
      job.failure = failure;
      leave(job, Phase.RESTARTING, RESTARTING, failure.reason(), failure.message());
    } else {
      fail(job, failure);
    }
  }

  /** A job that goes back to its queue gets a new deadline, as does one that Kueue suspends. */
  private static void preempt(JobPlan plan, Decision job, Failure cause) {
    job.failure = cause;
    leave(job, Phase.RESTARTING, RESTARTING, cause.reason(), cause.message());
    if (plan.queueing().kueue().isPresent()) {
      job.startTime = null;
    }
  }

  private static void fail(Decision job, Failure failure) {
    job.failure = failure;
    job.completionTime = job.now;
    leave(job, Phase.FAILED, FAILED, failure.reason(), failure.message());
  }

  private static void succeed(Decision job) {
    job.failure = null;
    job.lastOutput = null;
    job.completionTime = job.now;
    leave(job, Phase.SUCCEEDED, SUCCEEDED, "Succeeded", "The launcher exited with code 0.");
  }

  /** Moves to a phase in which no ranks run. The condition Running always says why they do not. */
  private static void leave(
      Decision job, Phase phase, String condition, String reason, String message) {
    if (phase != Phase.RESTARTING) {
      job.clear(RESTARTING, reason, message);
    }
    job.clear(STALLED, reason, message);
    job.phase = phase;
    job.set(RUNNING, false, reason, message);
    job.set(condition, true, reason, message);
  }
}
