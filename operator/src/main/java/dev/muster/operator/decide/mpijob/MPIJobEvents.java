package dev.muster.operator.decide.mpijob;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.KstatusConditions;
import dev.muster.operator.decide.decision.Reasons;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the Kubernetes events that go with a change of a muster.dev job's status. */
public final class MPIJobEvents {
  private MPIJobEvents() {}

  /**
   * An event for each condition that has become True, each new reason to wait and each new warning.
   */
  public static List<JobEvent> between(@Nullable MPIJobStatus before, MPIJobStatus after) {
    List<JobEvent> events = new ArrayList<>();
    for (JobWarning warning : warnings(after)) {
      if (!warnings(before).contains(warning)) {
        events.add(new JobEvent(true, warning.reason(), warning.message()));
      }
    }
    for (JobCondition now : conditions(after)) {
      boolean changed =
          conditions(before).stream()
              .noneMatch(
                  old ->
                      old.type().equals(now.type())
                          && old.holds() == now.holds()
                          && old.reason().equals(now.reason()));
      if (changed && now.holds() && !KstatusConditions.repeats(now, after)) {
        events.add(
            switch (now.type()) {
              case JobCondition.FAILED, JobCondition.RESTARTING ->
                  now.reason().equals(Reasons.RESIZING)
                      ? new JobEvent(false, now.reason(), now.message())
                      : new JobEvent(true, now.type(), now.reason() + ": " + now.message());
              case JobCondition.STALLED -> new JobEvent(true, now.type(), now.message());
              default -> new JobEvent(false, now.type(), now.message());
            });
      } else if (changed && isReasonToWait(now, after) && !now.reason().equals(Reasons.STARTING)) {
        events.add(new JobEvent(!now.reason().equals(Reasons.QUEUED), now.reason(), now.message()));
      }
    }
    return events;
  }

  private static boolean isReasonToWait(JobCondition condition, MPIJobStatus status) {
    return switch (condition.type()) {
      case JobCondition.RUNNING ->
          status.phase() == Phase.PENDING || condition.reason().equals(Reasons.NODE_UNREACHABLE);
      case JobCondition.SCALED ->
          status.phase() == Phase.PENDING || status.phase() == Phase.RUNNING;
      default -> false;
    };
  }

  private static List<JobWarning> warnings(@Nullable MPIJobStatus status) {
    return status == null || status.warnings() == null ? List.of() : status.warnings();
  }

  private static List<JobCondition> conditions(@Nullable MPIJobStatus status) {
    return status == null || status.conditions() == null ? List.of() : status.conditions();
  }
}
