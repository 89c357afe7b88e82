package dev.muster.operator.decide.kubeflow;

import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.state.PodStatuses;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a launcher's next try from running beside ranks that a lost node has left behind. The Job
 * is held at parallelism 0, which keeps its count of failures and its deadline, until all of the
 * old pods are gone. Then it goes on with new workers.
 *
 * <p>A launcher's pod is never force-deleted. Its kubelet may restart it, and it has the keys to
 * any new workers.
 */
record LauncherFencing(KubeflowPlan plan, KubeflowDependents dependents, DecisionBuilder decision)
    implements TerminationBound {
  /**
   * The reasons that a runtime and a kubelet give for a container that was lost in a restart of its
   * node.
   */
  private static final Set<String> LOST = Set.of("Unknown", "ContainerStatusUnknown");

  /**
   * The annotation of the Job that holds the uid of its unreachable pod, which may be gone at the
   * next reconciliation.
   */
  private static final String UNREACHABLE = "muster.dev/unreachable-pod";

  /**
   * Only Muster's launcher and agents are known to kill their ranks in a bounded time. sshd does
   * not.
   */
  @Override
  public Optional<Duration> of(Pod worker) {
    return plan.supervised() && dependents.liveLauncherPods(decision).isEmpty()
        ? PodFencing.boundAfterMpiexecEnds(plan.jobPlan(), worker)
        : Optional.empty();
  }

  /**
   * Returns whether the job must wait for old pods to go. If it must, this takes the next step
   * towards their removal.
   */
  boolean blocksJob() {
    Job launcher = dependents.startedLauncher().orElse(null);
    List<Pod> live = dependents.liveLauncherPods(decision);
    if (launcher == null) {
      if (live.isEmpty() && dependents.namesakeWorkers().isEmpty()) {
        return false;
      }
      live.stream()
          .filter(
              pod -> pod.getMetadata().getOwnerReferences().isEmpty() && !pod.isMarkedForDeletion())
          .findFirst()
          .ifPresent(
              orphan ->
                  Transitions.block(
                      decision, Blocker.nameTaken("Pod " + orphan.getMetadata().getName())));
      removeWorkers();
    } else if (Objects.equals(launcher.getSpec().getParallelism(), 0)) {
      removeWorkers();
      if (live.isEmpty() && dependents.workers().isEmpty()) {
        setParallelism(launcher, 1);
      }
    } else if (wasLost(launcher, live)
        || (dependents.workers().stream().anyMatch(PodStatuses::isUnreachable)
            && isBetweenTries(launcher))) {
      setParallelism(launcher, 0);
    } else {
      recordUnreachablePod(launcher, live);
      return false;
    }
    return true;
  }

  private void recordUnreachablePod(Job launcher, List<Pod> live) {
    String uid =
        live.stream()
            .filter(PodStatuses::isUnreachable)
            .map(pod -> pod.getMetadata().getUid())
            .findFirst()
            .orElse(null);
    if (!Objects.equals(uid, launcher.getMetadata().getAnnotations().get(UNREACHABLE))) {
      decision.addAction(new Action.Update(withUnreachablePod(launcher, uid).build()));
    }
    reportUnreachable();
  }

  private static JobBuilder withUnreachablePod(Job launcher, @Nullable String unreachable) {
    var metadata = launcher.edit().editMetadata().removeFromAnnotations(UNREACHABLE);
    return (unreachable == null ? metadata : metadata.addToAnnotations(UNREACHABLE, unreachable))
        .endMetadata();
  }

  /**
   * Deletes only the workers. The Job must delete its own pod, since it counts any other deletion
   * as a failure.
   */
  private void removeWorkers() {
    PodFencing.remove(dependents.workers(), this, decision);
    reportUnreachable();
  }

  void reportUnreachable() {
    PodFencing.reportUnreachable(
        Stream.concat(
                dependents.liveLauncherPods(decision).stream(),
                dependents.namesakeWorkers().stream())
            .toList(),
        decision);
  }

  private void setParallelism(Job launcher, int pods) {
    decision.addAction(
        new Action.Update(
            withUnreachablePod(launcher, null).editSpec().withParallelism(pods).endSpec().build()));
  }

  /**
   * A lost launcher has not closed its connections, so the ranks on its workers may wait for it for
   * ever.
   */
  private static boolean wasLost(Job launcher, List<Pod> live) {
    String unreachable = launcher.getMetadata().getAnnotations().get(UNREACHABLE);
    return (unreachable != null
            && live.stream().noneMatch(pod -> unreachable.equals(pod.getMetadata().getUid())))
        || live.stream()
            .anyMatch(pod -> PodStatuses.isUnreachable(pod) && pod.isMarkedForDeletion())
        || live.stream()
            .flatMap(LauncherFencing::main)
            .flatMap(container -> Stream.of(container.getState(), container.getLastState()))
            .anyMatch(
                state ->
                    hasFailed(state)
                        && LOST.contains(String.valueOf(state.getTerminated().getReason())));
  }

  private boolean isBetweenTries(Job launcher) {
    List<Pod> live = dependents.liveLauncherPods(decision);
    if (live.isEmpty()) {
      return launcher.getStatus() != null && launcher.getStatus().getFailed() != null;
    }
    return live.stream()
        .flatMap(LauncherFencing::main)
        .anyMatch(
            container ->
                hasFailed(container.getState())
                    || (container.getState().getWaiting() != null
                        && hasFailed(container.getLastState())));
  }

  private static boolean hasFailed(@Nullable ContainerState state) {
    return state != null
        && state.getTerminated() != null
        && !Objects.equals(state.getTerminated().getExitCode(), 0);
  }

  private static Stream<ContainerStatus> main(Pod pod) {
    String name = pod.getSpec().getContainers().getFirst().getName();
    return PodStatuses.status(pod).getContainerStatuses().stream()
        .filter(container -> name.equals(container.getName()));
  }
}
