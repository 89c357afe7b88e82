package dev.muster.pods.scheduling;

import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Queueing;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an attempt's pods one of Kueue's pod groups. Kueue holds them with a scheduling gate until
 * it admits them together.
 */
public final class Kueue {
  /**
   * The name of Kueue's finalizer, and of the label that Kueue puts on each pod that it manages.
   */
  public static final String MANAGED = Queueing.KUEUE_PREFIX + "managed";

  /** The label that names a pod's group. */
  public static final String GROUP = Queueing.KUEUE_PREFIX + "pod-group-name";

  private static final String GATE = Queueing.KUEUE_PREFIX + "admission";

  /** A Workload has at most 8 pod sets, and the launcher takes one. */
  private static final int MAX_GROUPS = 7;

  private Kueue() {}

  /** The message for a job that has more groups than Kueue admits. */
  public static Optional<String> tooManyGroups(JobPlan plan) {
    return plan.queueing().kueue().isPresent() && plan.groups().size() > MAX_GROUPS
        ? Optional.of(
            "Kueue admits a job of at most %d worker groups, and this one has %d. Join groups that are alike."
                .formatted(MAX_GROUPS, plan.groups().size()))
        : Optional.empty();
  }

  public static void addPod(
      Attempt attempt,
      String roleName,
      Map<String, String> labels,
      Map<String, String> annotations) {
    JobPlan plan = attempt.plan();
    if (plan.queueing().kueue().isEmpty()) {
      return;
    }
    String prefix = Queueing.KUEUE_PREFIX;
    labels.putAll(plan.queueing().kueueLabels());
    labels.put(GROUP, plan.identity().workloadName(attempt.number()));
    annotations.put(prefix + "pod-group-total-count", Integer.toString(plan.workers() + 1));
    // Otherwise Kueue would hold the quota and the pods' names for replacements that never come.
    annotations.put(prefix + "retriable-in-group", "false");
    // Kueue's own hash would give each host port a role, and a group may have only 8 roles.
    annotations.put(prefix + "role-hash", roleName);
  }

  /** Whether a pod waits to be admitted. */
  public static boolean isGated(Pod pod) {
    return pod.getSpec().getSchedulingGates().stream()
        .anyMatch(gate -> GATE.equals(gate.getName()));
  }
}
