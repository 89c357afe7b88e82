package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.plan.JobPlan;
import dev.muster.pods.Hostfile;
import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Takes an attempt from no pods to running ranks. A missing pod is created until the condition
 * Created is True, and is a failure from then on. No rank starts before that, so none runs twice in
 * one attempt.
 */
final class AttemptStartup {

  private AttemptStartup() {}

  /** Asks for the Secret and the pods that do not exist yet. */
  static void createMissing(
      JobPlan plan,
      JobPods pods,
      IntFunction<WorkerAllocation> allocations,
      DecisionBuilder decision) {
    if (pods.isEmpty()) {
      decision.addAction(new Action.CreateSecret());
    }
    for (int index = 0; index < plan.workers(); index++) {
      if (pods.named(plan.identity().workerName(index)).isEmpty()) {
        decision.addAction(new Action.CreateWorker(index, allocations.apply(index)));
      }
    }
    if (pods.launcher().isEmpty()) {
      decision.addAction(new Action.CreateLauncher());
    }
  }

  /** Takes the next step of an attempt whose pods all exist. */
  static void advance(
      JobPlan plan, JobPods pods, ClusterQueries cluster, DecisionBuilder decision) {
    JobPod launcher = pods.launcher().orElseThrow();
    List<JobPod> workers = pods.workers();
    decision.setCondition(
        CREATED,
        true,
        "Created",
        "Created the launcher and %d worker(s) of attempt %d."
            .formatted(plan.workers(), decision.attempt()));

    List<JobPod> waiting =
        Stream.concat(workers.stream(), Stream.of(launcher))
            .filter(pod -> !pod.up() && pod.exit().isEmpty())
            .toList();
    // A launcher that cannot start has no hostfile yet, so that its job can still be corrected.
    if (!launcher.hasHostfile() && launcher.running() && workers.stream().allMatch(JobPod::up)) {
      List<Pod> listening = workers.stream().map(JobPod::pod).toList();
      PendingReason.unattached(plan, workers)
          .ifPresentOrElse(
              pending -> decision.setCondition(RUNNING, false, pending.reason(), pending.message()),
              () -> {
                decision.markStarted();
                decision.addAction(
                    new Action.PublishHostfile(launcher.pod(), Hostfile.text(plan, listening)));
              });
    } else if (!waiting.isEmpty()) {
      PendingReason pending = PendingReason.among(waiting, cluster, decision);
      decision.setCondition(RUNNING, false, pending.reason(), pending.message());
    } else if (launcher.hasHostfile()) {
      Transitions.run(plan, decision);
    }
  }
}
