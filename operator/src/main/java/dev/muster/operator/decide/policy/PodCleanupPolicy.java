package dev.muster.operator.decide.policy;

import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.api.v1.CleanPodPolicy;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Applies {@code runPolicy.cleanPodPolicy}: which pods of a finished job are deleted. */
public final class PodCleanupPolicy {
  /** Time for a pod that is kept to finish its log and exit by itself. */
  private static final Duration EXIT_DELAY = Duration.ofSeconds(5);

  private PodCleanupPolicy() {}

  /**
   * Deletes or stops a finished job's pods. Even a pod that the policy keeps does not go on
   * running, and none starts.
   */
  public static void afterFinish(
      CleanPodPolicy policy,
      JobPods pods,
      TerminationBound terminationBound,
      DecisionBuilder decision) {
    List<Pod> unwanted = new ArrayList<>();
    Instant stopAt =
        Objects.requireNonNullElse(decision.completionTime(), decision.now()).plus(EXIT_DELAY);
    for (JobPod pod : pods.all().toList()) {
      boolean neverStarted = !pod.running() && pod.exit().isEmpty() && !pod.failed();
      if (pod.deleting() || neverStarted || !keeps(policy, pod)) {
        unwanted.add(pod.pod());
      } else if (needsStopping(pod) && decision.reached(stopAt)) {
        decision.addAction(new Action.StopPod(pod.pod()));
      }
    }
    PodFencing.remove(unwanted, terminationBound, decision);
  }

  private static boolean keeps(CleanPodPolicy policy, JobPod pod) {
    return pod.role() == Role.LAUNCHER
        || switch (policy) {
          case NONE -> true;
          case RUNNING -> PodFailures.of(pod).isPresent();
          case ALL -> false;
        };
  }

  private static boolean needsStopping(JobPod pod) {
    return !Objects.equals(pod.pod().getSpec().getActiveDeadlineSeconds(), 1L)
        && pod.status().getContainerStatuses().stream()
            .anyMatch(container -> container.getState().getTerminated() == null)
        && !pod.failed();
  }
}
