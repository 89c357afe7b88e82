package dev.muster.operator.decide.fencing;

import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SUSPENDED;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.state.PodStatuses;
import dev.muster.plan.JobPlan;
import dev.muster.pods.scheduling.Kueue;
import dev.muster.pods.template.TimeoutVariables;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Keeps a deleted pod, and so holds back the next attempt, until its processes are known to be
 * gone. Silence proves nothing: a node that is cut off from the control plane goes on running them.
 *
 * <p>There are three proofs. The pod's kubelet reports its end. An administrator deletes the node
 * or taints it out of service, and Kubernetes forces the pod out. Or a {@link TerminationBound} has
 * passed.
 */
public final class PodFencing {

  /**
   * The annotation that holds a pod's termination bound, since the pods that proved it do not stay.
   */
  private static final String GONE_BY = "muster.dev/ranks-gone-by";

  /** Time for an agent to kill its ranks, and for the clocks of two operators to differ. */
  private static final Duration MARGIN = Duration.ofSeconds(10);

  /** How long a kubelet that can be reached may take to report the end of a pod. */
  private static final Duration KUBELET_DELAY = Duration.ofSeconds(30);

  private static final int MAX_NODES_NAMED = 8;

  private PodFencing() {}

  /** How long an agent's ranks outlive mpiexec. */
  public static Optional<Duration> boundAfterMpiexecEnds(JobPlan plan, Pod pod) {
    return TimeoutVariables.hostTimeout(plan, pod).map(MARGIN::plus);
  }

  /** How long all ranks outlive an agent: mpiexec misses it, stops the job, and falls silent. */
  public static Optional<Duration> boundAfterAgentEnds(JobPlan plan, Pod pod) {
    return TimeoutVariables.gracePeriod(plan, pod)
        .flatMap(
            grace ->
                boundAfterMpiexecEnds(plan, pod).map(each -> each.multipliedBy(2).plus(grace)));
  }

  /** Deletes pods, and says in the job's status if some can only be waited for. */
  public static void remove(
      Collection<Pod> pods, TerminationBound terminationBound, DecisionBuilder decision) {
    pods.stream()
        .filter(pod -> !pod.isMarkedForDeletion())
        .forEach(pod -> decision.addAction(new Action.DeletePod(pod)));
    List<Pod> unproven = new ArrayList<>();
    for (Pod pod : pods) {
      if (PodStatuses.isForceDeleted(pod)) {
        // Kueue waits for the pod's phase to be final, which a lost node never reports.
        if (pod.hasFinalizer(Kueue.MANAGED)
            && decision.reached(deadline(pod).plus(KUBELET_DELAY))) {
          decision.addAction(new Action.RemoveFinalizer(pod, Kueue.MANAGED));
        }
      } else if (pod.isMarkedForDeletion()
          && (PodStatuses.isUnreachable(pod) || decision.reached(deadline(pod)))
          && !removeOnProof(pod, terminationBound, decision)) {
        unproven.add(pod);
      }
    }
    reportUnreachable(unproven, decision);
  }

  /**
   * Force-deletes a pod once its termination bound has passed. Returns whether it has such a bound.
   */
  private static boolean removeOnProof(
      Pod pod, TerminationBound terminationBound, DecisionBuilder decision) {
    Optional<Instant> goneBy = goneBy(pod);
    if (goneBy.isEmpty()) {
      Optional<Instant> proven = terminationBound.of(pod).map(decision.now()::plus);
      proven.ifPresent(
          time -> decision.addAction(new Action.AnnotatePod(pod, GONE_BY, time.toString())));
      return proven.isPresent();
    }
    if (decision.reached(goneBy.get()) && decision.reached(deadline(pod))) {
      decision.addAction(new Action.ForceDeletePod(pod));
    }
    return true;
  }

  private static Optional<Instant> goneBy(Pod pod) {
    return PodStatuses.timeIn(pod, GONE_BY);
  }

  /** Whether a pod has been given a termination bound. */
  public static boolean hasBound(Pod pod) {
    return goneBy(pod).isPresent();
  }

  /** Whether a pod's termination bound has passed. */
  public static boolean isFenced(Pod pod, DecisionBuilder decision) {
    return goneBy(pod).filter(decision::reached).isPresent();
  }

  /** Says in the job's status which of these pods are on silent nodes, and what to do. */
  public static void reportUnreachable(Collection<Pod> pods, DecisionBuilder decision) {
    List<Pod> silent = pods.stream().filter(pod -> isSilent(pod, decision)).toList();
    if (!silent.isEmpty() && !decision.phase().finished()) {
      decision.setCondition(
          RUNNING,
          false,
          Reasons.NODE_UNREACHABLE,
          unreachableMessage(silent, "The job does not start again until that is ruled out."));
    }
  }

  /**
   * Removes the reason that {@link #reportUnreachable} set between attempts. Each decision sets it
   * anew, so it lasts only while it is true.
   */
  public static void clearUnreachable(DecisionBuilder decision) {
    if (decision.phase() == Phase.RESTARTING || decision.phase() == Phase.SUSPENDED) {
      decision
          .condition(decision.phase() == Phase.RESTARTING ? RESTARTING : SUSPENDED)
          .ifPresent(
              cause -> decision.setCondition(RUNNING, false, cause.reason(), cause.message()));
    }
  }

  public static boolean isSilent(Pod pod, DecisionBuilder decision) {
    return PodStatuses.isUnreachable(pod)
        || (pod.isMarkedForDeletion() && decision.reached(deadline(pod).plus(KUBELET_DELAY)));
  }

  public static String unreachableMessage(List<Pod> pods, String consequence) {
    List<String> nodes =
        pods.stream()
            .map(pod -> String.valueOf(pod.getSpec().getNodeName()))
            .distinct()
            .sorted()
            .toList();
    String first =
        pods.stream().map(pod -> pod.getMetadata().getName()).sorted().findFirst().orElseThrow();
    return ("Pod %s%s may still run, on %s %s, from which the cluster does not hear. %s Bring the"
            + " node back; or, once it is switched off, delete it or run \"kubectl taint node %s"
            + " node.kubernetes.io/out-of-service=nodeshutdown:NoExecute\".")
        .formatted(
            first,
            pods.size() == 1 ? "" : " and " + (pods.size() - 1) + " more",
            nodes.size() == 1 ? "node" : "nodes",
            nodes.stream().limit(MAX_NODES_NAMED).collect(joining(", "))
                + (nodes.size() > MAX_NODES_NAMED ? " and others" : ""),
            consequence,
            nodes.getFirst());
  }

  /**
   * Whether a pod that still exists is known to run nothing. A forced deletion counts as proof of
   * that, once a kubelet that can be reached has had the time to stop the pod.
   */
  public static boolean hasEnded(Pod pod, DecisionBuilder decision) {
    return PodStatuses.isTerminal(pod)
        || (PodStatuses.isForceDeleted(pod)
            && (pod.getSpec().getNodeName() == null
                || goneBy(pod).filter(decision.now()::isAfter).isPresent()
                || decision.reached(deadline(pod).plus(KUBELET_DELAY))));
  }

  /** The end of a deleted pod's grace period, which Kubernetes stores as its deletion timestamp. */
  private static Instant deadline(Pod pod) {
    return Instant.parse(pod.getMetadata().getDeletionTimestamp());
  }
}
