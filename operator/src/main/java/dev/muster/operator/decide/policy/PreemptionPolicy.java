package dev.muster.operator.decide.policy;

import static dev.muster.api.v1.JobCondition.CREATED;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Failure;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.Disruptions;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.operator.state.StatusText;
import dev.muster.plan.JobIdentity;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells an attempt that had to make room for other work from one that failed. */
public final class PreemptionPolicy {
  private static final String REASON = "Preempted";

  /**
   * Matches the reasons after which Kueue admits the job again. It does so unless its Workload was
   * deleted or switched off.
   */
  private static final Pattern REQUEUED =
      Pattern.compile("StoppedByKueue|WorkloadEvicted(?!.*(Deactivated|Inactive)).*");

  private PreemptionPolicy() {}

  /**
   * Turns an outcome into Preempted if a pod was preempted. Whatever else went wrong in such an
   * attempt is taken to follow from that.
   */
  public static AttemptOutcome review(
      AttemptOutcome outcome,
      JobIdentity identity,
      JobPods pods,
      ClusterQueries cluster,
      DecisionBuilder decision) {
    if (outcome instanceof AttemptOutcome.InProgress) {
      return outcome;
    }
    boolean hasEnded = pods.launcher().flatMap(JobPod::exit).isPresent();
    Optional<Failure> preempted =
        pods.all()
            .filter(pod -> pod.deleting() || pod.failed())
            .sorted(comparing(JobPod::name))
            .flatMap(
                pod ->
                    preemptionMessage(pod, hasEnded)
                        .map(
                            why ->
                                pod.failure(
                                    REASON,
                                    null,
                                    pod.subject() + " was preempted" + StatusText.endSentence(why)))
                        .stream())
            .findFirst();
    if (preempted.isEmpty() && outcome instanceof AttemptOutcome.Failed(Failure failure)) {
      preempted = inEvents(failure, identity, cluster, decision);
    }
    return preempted.<AttemptOutcome>map(AttemptOutcome.Preempted::new).orElse(outcome);
  }

  /**
   * The message of whoever preempted a pod: a scheduler, Kueue, Volcano or the kubelet.
   *
   * @param hasEnded whether the launcher has ended, in which case a preemption after this pod's own
   *     end does not count
   */
  private static Optional<String> preemptionMessage(JobPod pod, boolean hasEnded) {
    return pod.condition("DisruptionTarget", "True")
        .filter(condition -> "PreemptionByScheduler".equals(condition.getReason()))
        .or(
            () ->
                pod.condition("TerminationTarget", "True")
                    .filter(
                        condition ->
                            REQUEUED.matcher(String.valueOf(condition.getReason())).matches()))
        .or(
            () ->
                pod.condition("Ready", "False")
                    .filter(condition -> "Evict".equals(condition.getReason())))
        .filter(condition -> !(hasEnded && Disruptions.cameAfterTheEnd(condition, pod)))
        .map(condition -> requireNonNullElse(condition.getMessage(), ""))
        .or(
            () ->
                Optional.of(pod.status())
                    .filter(status -> "Preempting".equals(status.getReason()))
                    .map(status -> requireNonNullElse(status.getMessage(), "")));
  }

  /**
   * Looks for the preemption in events, since a pod may be gone before it is seen, and a kubelet
   * overwrites Volcano's condition.
   */
  private static Optional<Failure> inEvents(
      Failure failure, JobIdentity identity, ClusterQueries cluster, DecisionBuilder decision) {
    String pod = failure.pod();
    if (pod == null || !failure.reason().equals(PodFailures.POD_DELETED)) {
      return Optional.empty();
    }
    return cluster
        .preemptionEvent(identity.namespace(), pod, decision.since(CREATED))
        .map(
            why ->
                new Failure(
                    REASON,
                    null,
                    pod,
                    failure.node(),
                    null,
                    "Pod " + pod + " was preempted" + StatusText.endSentence(why)));
  }
}
