package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SUSPENDED;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.Phase;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.pods.scheduling.Kueue;
import dev.muster.pods.template.TimeoutVariables;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps a deleted pod, and so the next attempt, waiting until its processes are known to be gone.
 * Silence proves nothing: a node that is cut off from the control plane goes on running them.
 *
 * <p>A pod goes on its kubelet's word; on that of an administrator, whose out-of-service taint or
 * deletion of the node has Kubernetes force it out; or on that of a {@link Witness}.
 */
public final class Fence {
  /** The reason of a job that waits for a node. */
  public static final String REASON = "NodeUnreachable";

  /** On a pod for which a witness has spoken, since the witness itself does not stay. */
  static final String GONE_BY = "muster.dev/ranks-gone-by";

  /** For an agent to kill its ranks, and for the clocks of two operators to differ. */
  private static final Duration MARGIN = Duration.ofSeconds(10);

  /** How long a kubelet that can be reached may take to report the end of a pod. */
  private static final Duration KUBELET = Duration.ofSeconds(30);

  private static final int MAX_NODES_NAMED = 8;

  /** The other pods of an attempt, whose end may force that of the one in question. */
  public interface Witness {
    Witness NONE = _ -> Optional.empty();

    /** The time from now within which a pod's ranks must be gone, if there is one. */
    Optional<Duration> bound(Pod pod);
  }

  private Fence() {}

  /** How long an agent's ranks outlive mpiexec. */
  public static Optional<Duration> afterMpiexec(JobPlan plan, Pod pod) {
    return TimeoutVariables.hostTimeout(plan, pod).map(MARGIN::plus);
  }

  /** How long all ranks outlive an agent: mpiexec misses it, stops the job, and falls silent. */
  static Optional<Duration> afterAgent(JobPlan plan, Pod pod) {
    return TimeoutVariables.gracePeriod(plan, pod)
        .flatMap(grace -> afterMpiexec(plan, pod).map(each -> each.multipliedBy(2).plus(grace)));
  }

  /** Deletes pods, and says in the job's status if some can only be waited for. */
  public static void remove(Collection<Pod> pods, Witness witness, Decision job) {
    pods.stream()
        .filter(pod -> !pod.isMarkedForDeletion())
        .forEach(pod -> job.take(new Action.DeletePod(pod)));
    List<Pod> unproven = new ArrayList<>();
    for (Pod pod : pods) {
      if (isForced(pod)) {
        // Kueue waits for the pod's phase to be final, which a lost node never reports.
        if (pod.hasFinalizer(Kueue.MANAGED) && job.reached(deadline(pod).plus(KUBELET))) {
          job.take(new Action.ReleasePod(pod, Kueue.MANAGED));
        }
      } else if (pod.isMarkedForDeletion()
          && (Pods.isCutOff(pod) || job.reached(deadline(pod)))
          && !removeOnProof(pod, witness, job)) {
        unproven.add(pod);
      }
    }
    explain(unproven, job);
  }

  /** Returns whether there is a proof, which may have yet to come due. */
  private static boolean removeOnProof(Pod pod, Witness witness, Decision job) {
    Optional<Instant> goneBy = goneBy(pod);
    if (goneBy.isEmpty()) {
      Optional<Instant> proven = witness.bound(pod).map(job.now::plus);
      proven.ifPresent(time -> job.take(new Action.AnnotatePod(pod, GONE_BY, time.toString())));
      return proven.isPresent();
    }
    if (job.reached(goneBy.get()) && job.reached(deadline(pod))) {
      job.take(new Action.ForceDeletePod(pod));
    }
    return true;
  }

  private static Optional<Instant> goneBy(Pod pod) {
    try {
      return Optional.ofNullable(pod.getMetadata().getAnnotations().get(GONE_BY))
          .map(Instant::parse);
    } catch (DateTimeParseException notOurs) {
      return Optional.empty();
    }
  }

  /** Says which of some pods have had no word from their kubelets, and what to do. */
  public static void explain(Collection<Pod> pods, Decision job) {
    List<Pod> silent = pods.stream().filter(pod -> isSilent(pod, job)).toList();
    if (!silent.isEmpty() && !job.phase.finished()) {
      job.set(
          RUNNING,
          false,
          REASON,
          advice(silent, "The job does not start again until that is ruled out."));
    }
  }

  /** Takes back what {@link #explain} said between attempts, so that it lasts only while true. */
  static void forget(Decision job) {
    if (job.phase == Phase.RESTARTING || job.phase == Phase.SUSPENDED) {
      job.condition(job.phase == Phase.RESTARTING ? RESTARTING : SUSPENDED)
          .ifPresent(cause -> job.set(RUNNING, false, cause.reason(), cause.message()));
    }
  }

  static boolean isSilent(Pod pod, Decision job) {
    return Pods.isCutOff(pod)
        || (pod.isMarkedForDeletion() && job.reached(deadline(pod).plus(KUBELET)));
  }

  static String advice(List<Pod> pods, String consequence) {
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
   * Whether a pod that still exists is known to run nothing. Whoever forces a pod out vouches for
   * that, though a kubelet that can be reached first gets the time to stop it.
   */
  public static boolean hasEnded(Pod pod, Decision job) {
    return Pods.isTerminal(pod)
        || (isForced(pod)
            && (pod.getSpec().getNodeName() == null
                || goneBy(pod).filter(job.now::isAfter).isPresent()
                || job.reached(deadline(pod).plus(KUBELET))));
  }

  /** Whether only {@link Labels#FINALIZER} or another's keeps a pod. */
  static boolean isForced(Pod pod) {
    return Objects.equals(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L);
  }

  /** A deletion's timestamp is the end of its grace period. */
  private static Instant deadline(Pod pod) {
    return Instant.parse(pod.getMetadata().getDeletionTimestamp());
  }
}
