package dev.muster.operator.decide;

import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.TerminationBound;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.List;

/**
 * What differs between the kinds of job within the {@code JobLifecycle}. An instance serves one
 * decision about one job. Phases, suspension, deadlines, back-off, blockers and auxiliary objects
 * are handled alike for every kind.
 */
public interface JobKind {
  /** Takes note of the spec, before anything else is decided. It may end the present attempt. */
  default void observeSpec(DecisionBuilder decision) {}

  /** Whether the present attempt has ended, and how. */
  AttemptOutcome outcome(DecisionBuilder decision);

  /** Takes an attempt that is in progress, whether Pending or Running, a step further. */
  void advance(DecisionBuilder decision);

  /**
   * Takes a Restarting job a step towards an attempt in the pods that it has. Returns false if
   * those are to be deleted instead.
   */
  default boolean restartInPlace(DecisionBuilder decision) {
    return false;
  }

  /** Does what this kind needs for a suspended job, in addition to the deletion of its pods. */
  default void whileSuspended(DecisionBuilder decision) {}

  /** What proves that the ranks of an unreachable pod are gone. */
  TerminationBound terminationBound(DecisionBuilder decision);

  /** Cleans up after a job that has ended. */
  void afterFinish(DecisionBuilder decision);

  /** The objects that are created before the job's pods, and deleted after them. */
  List<GenericKubernetesResource> auxiliaryObjects(DecisionBuilder decision);
}
