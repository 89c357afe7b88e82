package dev.muster.operator.decide.fencing;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.PodStatuses;
import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.stream.Stream;

/**
 * Adds and removes Muster's finalizer. A pod's status is the only record of how it ended, so a
 * deleted pod is kept until the job's status holds its result. That works because the status is
 * stored before any action is taken.
 */
public final class TrackingFinalizer {
  private TrackingFinalizer() {}

  /**
   * Adds the finalizer where it is missing, as on the pods of a job that ran while Muster was not
   * installed.
   */
  public static void add(Stream<Pod> pods, DecisionBuilder decision) {
    pods.filter(pod -> !pod.isMarkedForDeletion() && !pod.hasFinalizer(Labels.FINALIZER))
        .forEach(pod -> decision.addAction(new Action.AddFinalizer(pod)));
  }

  /**
   * Removes the finalizer from pods whose result is no longer needed, unless they would then vanish
   * while they may still run.
   */
  public static void remove(Stream<Pod> pods, DecisionBuilder decision) {
    pods.filter(pod -> pod.hasFinalizer(Labels.FINALIZER))
        .filter(pod -> !PodStatuses.isForceDeleted(pod) || PodFencing.hasEnded(pod, decision))
        .forEach(pod -> decision.addAction(new Action.RemoveFinalizer(pod, Labels.FINALIZER)));
  }
}
