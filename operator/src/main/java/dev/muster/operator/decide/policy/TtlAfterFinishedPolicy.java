package dev.muster.operator.decide.policy;

import dev.muster.operator.decide.decision.DecisionBuilder;
import java.time.Duration;
import java.util.Optional;

/** Applies {@code runPolicy.ttlSecondsAfterFinished}. */
public final class TtlAfterFinishedPolicy {
  private TtlAfterFinishedPolicy() {}

  public static boolean isOver(Optional<Duration> kept, DecisionBuilder decision) {
    return kept.isPresent()
        && decision.completionTime() != null
        && decision.reached(decision.completionTime().plus(kept.get()));
  }
}
