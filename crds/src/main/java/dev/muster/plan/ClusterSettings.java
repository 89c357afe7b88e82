package dev.muster.plan;

import java.util.List;
import java.util.Optional;

/**
 * What a cluster's administrator has chosen for all jobs.
 *
 * @param gangScheduler {@code volcano}, or the name of a scheduler that runs scheduler-plugins
 * @param networkPolicies whether each job gets a NetworkPolicy
 * @param pullSecrets the Secrets, in each job's namespace, that pull the runtime image
 */
public record ClusterSettings(
    Optional<String> gangScheduler, boolean networkPolicies, List<String> pullSecrets) {
  public static final ClusterSettings DEFAULT =
      new ClusterSettings(Optional.empty(), false, List.of());
}
