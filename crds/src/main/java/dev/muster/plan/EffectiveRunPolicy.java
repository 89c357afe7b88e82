package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.CleanPodPolicy;
import dev.muster.api.v1.PodFailurePolicy;
import dev.muster.api.v1.RestartStrategy;
import dev.muster.api.v1.RunPolicy;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RunPolicy} with its defaults filled in.
 *
 * @param trackedByGitOps whether the job would come back if its time to live deleted it
 */
public record EffectiveRunPolicy(
    int backoffLimit,
    RestartStrategy restartStrategy,
    List<PodFailurePolicy.Rule> failureRules,
    Optional<Duration> activeDeadline,
    Optional<Duration> timeToLive,
    CleanPodPolicy cleanPodPolicy,
    boolean suspend,
    boolean managedElsewhere,
    boolean trackedByGitOps) {

  static EffectiveRunPolicy of(@Nullable RunPolicy written, ObjectMeta job) {
    RunPolicy policy =
        requireNonNullElse(
            written, new RunPolicy(null, null, null, null, null, null, null, null, null));
    return new EffectiveRunPolicy(
        requireNonNullElse(policy.backoffLimit(), 0),
        requireNonNullElse(policy.restartStrategy(), RestartStrategy.RECREATE),
        policy.podFailurePolicy() == null ? List.of() : policy.podFailurePolicy().rules(),
        Optional.ofNullable(policy.activeDeadlineSeconds()).map(Duration::ofSeconds),
        Optional.ofNullable(policy.ttlSecondsAfterFinished()).map(Duration::ofSeconds),
        requireNonNullElse(policy.cleanPodPolicy(), CleanPodPolicy.RUNNING),
        requireNonNullElse(policy.suspend(), false),
        policy.managedBy() != null && !policy.managedBy().equals(RunPolicy.OPERATOR),
        GitOps.tracks(job));
  }

  /**
   * The action of the first rule of {@code podFailurePolicy} that matches a failure, if any does.
   *
   * @param disrupted whether a pod was evicted or preempted, or lost with its node
   */
  public Optional<PodFailurePolicy.Action> actionFor(
      String reason, @Nullable Integer exitCode, boolean disrupted) {
    return failureRules.stream()
        .filter(rule -> matches(rule, reason, exitCode, disrupted))
        .map(PodFailurePolicy.Rule::action)
        .findFirst();
  }

  private static boolean matches(
      PodFailurePolicy.Rule rule, String reason, @Nullable Integer exitCode, boolean disrupted) {
    if (rule.onExitCodes() != null) {
      return exitCode != null && rule.onExitCodes().matches(exitCode);
    }
    // DisruptionTarget is the only condition that a rule may name.
    return rule.onReasons() != null ? rule.onReasons().contains(reason) : disrupted;
  }
}
