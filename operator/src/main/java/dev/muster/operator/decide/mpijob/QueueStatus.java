package dev.muster.operator.decide.mpijob;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.Phase;
import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.pods.scheduling.GangScheduling;
import dev.muster.pods.scheduling.Kueue;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows in a job's status where it stands with Kueue and gang schedulers. */
final class QueueStatus {

  private QueueStatus() {}

  /**
   * Starts the deadline's clock once Kueue has admitted the job, and warns of queue settings that
   * have no effect.
   */
  static void update(
      JobPlan plan, ClusterSettings settings, JobPods pods, DecisionBuilder decision) {
    if (decision.startTime() == null
        && pods.all().map(JobPod::pod).filter(Kueue::isInGroup).noneMatch(Kueue::isGated)) {
      decision.setStartTime(decision.now());
    }
    if (decision.phase() != Phase.PENDING) {
      return;
    }
    if (pods.launcher()
        .map(launcher -> launcher.pod().getMetadata().getLabels())
        .filter(labels -> labels.containsKey(Kueue.GROUP) && !labels.containsKey(Kueue.MANAGED))
        .isPresent()) {
      warn(
          decision,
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
          decision,
          "NoGangScheduler",
          "Of spec.runPolicy.schedulingPolicy only priorityClass applies, since "
              + settings
                  .gangScheduler()
                  .map(name -> "a template names another scheduler than " + name + ".")
                  .orElse("gangScheduler is not set in the values of Muster's chart."));
    }
  }

  private static void warn(DecisionBuilder decision, String reason, String message) {
    decision.addToReport(List.of(), List.of(new JobWarning(reason, message)));
  }
}
