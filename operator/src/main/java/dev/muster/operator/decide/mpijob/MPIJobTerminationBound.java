package dev.muster.operator.decide.mpijob;

import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.plan.JobPlan;
import dev.muster.pods.LauncherPod;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.Optional;

/**
 * The termination bound of a muster.dev job's pods. An agent kills its ranks when it loses mpiexec.
 * mpiexec starts no rank until it has all its agents, and ends the job when it loses any of them.
 */
record MPIJobTerminationBound(JobPlan plan, JobPods pods, DecisionBuilder decision)
    implements TerminationBound {
  @Override
  public Optional<Duration> of(Pod pod) {
    JobPod launcher = pods.launcher().orElse(null);
    if (launcher == null || hasEnded(launcher) || !launcher.hasHostfile()) {
      return PodFencing.boundAfterMpiexecEnds(plan, pod);
    }
    // Nothing is known of when a command of the user's own ends, or of which workers it uses.
    boolean agentEnded = !pods.complete() || pods.workers().stream().anyMatch(this::hasEnded);
    return agentEnded && LauncherPod.runsOnlyMpiexec(launcher.pod())
        ? PodFencing.boundAfterAgentEnds(plan, launcher.pod())
        : Optional.empty();
  }

  private boolean hasEnded(JobPod pod) {
    return pod.exit().isPresent() || PodFencing.hasEnded(pod.pod(), decision);
  }
}
