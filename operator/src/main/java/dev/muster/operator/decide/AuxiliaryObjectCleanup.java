package dev.muster.operator.decide;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.plan.JobIdentity;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.time.Duration;
import java.util.List;

/** Deletes a job's PodGroup and NetworkPolicy once its pods are gone. */
final class AuxiliaryObjectCleanup {
  /** These objects are not watched, so their deletion causes no reconciliation. */
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  private AuxiliaryObjectCleanup() {}

  /** Deletes those of the objects that exist and are the job's. Returns whether all are gone. */
  static boolean delete(
      List<GenericKubernetesResource> auxiliaryObjects,
      JobIdentity owner,
      ClusterQueries cluster,
      DecisionBuilder decision) {
    List<GenericKubernetesResource> left =
        auxiliaryObjects.stream()
            .flatMap(object -> cluster.find(object).stream())
            .filter(found -> found.hasOwnerReferenceFor(owner.uid()))
            .toList();
    for (GenericKubernetesResource object : left) {
      decision.recheckAt(decision.now().plus(POLL_INTERVAL));
      if (!object.isMarkedForDeletion()) {
        decision.addAction(new Action.Delete(object));
      }
    }
    return left.isEmpty();
  }
}
