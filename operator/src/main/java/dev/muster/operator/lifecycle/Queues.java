package dev.muster.operator.lifecycle;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.Phase;
import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.pods.scheduling.GangScheduling;
import dev.muster.pods.scheduling.Kueue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attempt's standing with Kueue and gang schedulers. */
final class Queues {
  /** The reason of a job that waits for its turn. */
  static final String QUEUED = "Queued";

  private Queues() {}

  /** Starts the clock of a job that has been admitted, and warns of what nobody has heeded. */
  static void note(JobPlan plan, ClusterSettings settings, JobPods pods, Decision job) {
    if (job.startTime == null && pods.all().map(JobPod::pod).noneMatch(Kueue::isGated)) {
      job.startTime = job.now;
    }
    if (job.phase != Phase.PENDING) {
      return;
    }
    if (pods.launcher()
        .map(launcher -> launcher.pod().getMetadata().getLabels())
        .filter(labels -> labels.containsKey(Kueue.GROUP) && !labels.containsKey(Kueue.MANAGED))
        .isPresent()) {
      warn(
          job,
          "QueueIgnored",
          "The job names a queue, but Kueue has not taken its pods on, so they run outside it."
              + " Install Kueue, and enable its integration \"pod\" for this namespace.");
    }
    SchedulingPolicy policy = plan.queueing().policy();
    if (GangScheduling.of(plan, settings).isEmpty()
        && Stream.<@Nullable Object>of(
                policy.minAvailable(),
                policy.queue(),
                policy.minResources(),
                policy.scheduleTimeoutSeconds())
            .anyMatch(Objects::nonNull)) {
      warn(
          job,
          "NoGangScheduler",
          "Of spec.runPolicy.schedulingPolicy only priorityClass applies, since "
              + settings
                  .gangScheduler()
                  .map(name -> "a template names another scheduler than " + name + ".")
                  .orElse("gangScheduler is not set in the values of Muster's chart."));
    }
  }

  static Optional<Obstacle> awaitingAdmission(JobPod pod) {
    Map<String, String> labels = pod.pod().getMetadata().getLabels();
    return Optional.ofNullable(labels.get(Kueue.GROUP))
        .filter(_ -> Kueue.isGated(pod.pod()))
        .map(
            workload ->
                new Obstacle(
                    QUEUED,
                    "Kueue has yet to admit the job. \"kubectl describe workload %s\" says why."
                        .formatted(workload)));
  }

  private static void warn(Decision job, String reason, String message) {
    job.report = job.report.plus(List.of(), List.of(new JobWarning(reason, message)));
  }
}
