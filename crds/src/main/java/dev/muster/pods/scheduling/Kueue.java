package dev.muster.pods.scheduling;

import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Queueing;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
  private static final String TOTAL_COUNT = Queueing.KUEUE_PREFIX + "pod-group-total-count";
  private static final String RETRIABLE = Queueing.KUEUE_PREFIX + "retriable-in-group";
  private static final String ROLE = Queueing.KUEUE_PREFIX + "role-hash";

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

    labels.putAll(plan.queueing().kueueLabels());
    labels.put(GROUP, plan.identity().workloadName(attempt.number()));
    annotations.put(TOTAL_COUNT, Integer.toString(plan.minWorkers().orElse(plan.workers()) + 1));
    // Otherwise Kueue would hold the quota and the pods' names for replacements that never come.
    annotations.put(RETRIABLE, "false");
    // Kueue's own hash would give each host port a role, and a group may have only 8 roles.
    annotations.put(ROLE, roleName);
  }

  /**
   * Makes a pod a Workload of its own. A group has a fixed size, so that of an elastic job has only
   * its launcher and its first {@code minWorkers} workers.
   */
  public static void leaveGroup(Pod pod) {
    pod.getMetadata().getLabels().remove(GROUP);
    pod.getMetadata().getAnnotations().keySet().removeAll(Set.of(TOTAL_COUNT, RETRIABLE, ROLE));
  }

  public static boolean isInGroup(Pod pod) {
    return pod.getMetadata().getLabels().containsKey(GROUP);
  }

  /** Whether a pod waits to be admitted. */
  public static boolean isGated(Pod pod) {
    return pod.getSpec().getSchedulingGates().stream()
        .anyMatch(gate -> GATE.equals(gate.getName()));
  }
}
