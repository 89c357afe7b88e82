package dev.muster.operator.decide.mpijob;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.PodStatuses;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Removes pods that are known to run no ranks from a job that goes on, which frees their names. */
final class IdlePods {
  /**
   * How long a silent pod is kept while Kubernetes still counts its node as ready. The scheduler
   * could otherwise put its replacement on the same dead node.
   */
  private static final Duration UNTIL_NODE_IS_MARKED = Duration.ofSeconds(30);

  private IdlePods() {}

  static void remove(List<JobPod> pods, DecisionBuilder decision) {
    List<Pod> deleted = pods.stream().filter(JobPod::deleting).map(JobPod::pod).toList();
    PodFencing.remove(
        pods.stream().map(JobPod::pod).toList(),
        pod ->
            Optional.of(
                PodStatuses.isUnreachable(pod) ? Duration.ofSeconds(1) : UNTIL_NODE_IS_MARKED),
        decision);
    TrackingFinalizer.remove(deleted.stream(), decision);
    // Kueue keeps a pod of a group until it has a replacement, which here needs the pod's name.
    deleted.stream()
        .filter(pod -> pod.hasFinalizer(Kueue.MANAGED) && PodFencing.hasEnded(pod, decision))
        .forEach(pod -> decision.addAction(new Action.RemoveFinalizer(pod, Kueue.MANAGED)));
  }
}
