package dev.muster.operator.kubeflow;

import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.operator.lifecycle.Action;
import dev.muster.operator.lifecycle.Decision;
import dev.muster.operator.lifecycle.Fence;
import dev.muster.operator.lifecycle.Lifecycle;
import dev.muster.operator.lifecycle.Pods;
import dev.muster.operator.lifecycle.Refusal;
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
 * <p>A launcher's pod is never forced out. Its kubelet may restart it, and it has the keys to any
 * new workers.
 */
record LauncherFence(KubeflowPlan plan, Children children, Decision job) implements Fence.Witness {
  /** What a runtime and a kubelet say of a container that their node's restart has taken. */
  private static final Set<String> LOST = Set.of("Unknown", "ContainerStatusUnknown");

  /** On the Job: the uid of its pod that is cut off, which may be gone at the next look. */
  private static final String UNREACHABLE = "muster.dev/unreachable-pod";

  /** Only Muster's agents are known to kill their ranks in a bounded time. sshd does not. */
  @Override
  public Optional<Duration> bound(Pod worker) {
    return plan.agents() && children.liveLauncherPods(job).isEmpty()
        ? Fence.afterMpiexec(plan.jobPlan(), worker)
        : Optional.empty();
  }

  /** Takes the next step, if the job may not run now. Returns whether that is so. */
  boolean holds() {
    Job launcher = children.startedLauncher().orElse(null);
    List<Pod> live = children.liveLauncherPods(job);
    if (launcher == null) {
      if (live.isEmpty() && children.predecessors().isEmpty()) {
        return false;
      }
      live.stream()
          .filter(
              pod -> pod.getMetadata().getOwnerReferences().isEmpty() && !pod.isMarkedForDeletion())
          .findFirst()
          .ifPresent(
              orphan ->
                  Lifecycle.refuse(
                      job, Refusal.nameTaken("Pod " + orphan.getMetadata().getName())));
      removeWorkers();
    } else if (Objects.equals(launcher.getSpec().getParallelism(), 0)) {
      removeWorkers();
      if (live.isEmpty() && children.workers().isEmpty()) {
        setParallelism(launcher, 1);
      }
    } else if (wasLost(launcher, live)
        || (children.workers().stream().anyMatch(Pods::isCutOff) && isBetweenTries(launcher))) {
      setParallelism(launcher, 0);
    } else {
      noteUnreachable(launcher, live);
      return false;
    }
    return true;
  }

  private void noteUnreachable(Job launcher, List<Pod> live) {
    String uid =
        live.stream()
            .filter(Pods::isCutOff)
            .map(pod -> pod.getMetadata().getUid())
            .findFirst()
            .orElse(null);
    if (!Objects.equals(uid, launcher.getMetadata().getAnnotations().get(UNREACHABLE))) {
      job.take(new Action.Update(marked(launcher, uid).build()));
    }
    explain();
  }

  private static JobBuilder marked(Job launcher, @Nullable String unreachable) {
    var metadata = launcher.edit().editMetadata().removeFromAnnotations(UNREACHABLE);
    return (unreachable == null ? metadata : metadata.addToAnnotations(UNREACHABLE, unreachable))
        .endMetadata();
  }

  /** Only the Job may begin its pod's deletion: it would count ours as a failure. */
  private void removeWorkers() {
    Fence.remove(children.workers(), this, job);
    explain();
  }

  void explain() {
    Fence.explain(
        Stream.concat(children.liveLauncherPods(job).stream(), children.predecessors().stream())
            .toList(),
        job);
  }

  private void setParallelism(Job launcher, int pods) {
    job.take(
        new Action.Update(
            marked(launcher, null).editSpec().withParallelism(pods).endSpec().build()));
  }

  /** Such a launcher has not hung up on its workers, whose ranks may then wait for it for ever. */
  private static boolean wasLost(Job launcher, List<Pod> live) {
    String unreachable = launcher.getMetadata().getAnnotations().get(UNREACHABLE);
    return (unreachable != null
            && live.stream().noneMatch(pod -> unreachable.equals(pod.getMetadata().getUid())))
        || live.stream().anyMatch(pod -> Pods.isCutOff(pod) && pod.isMarkedForDeletion())
        || live.stream()
            .flatMap(LauncherFence::main)
            .flatMap(container -> Stream.of(container.getState(), container.getLastState()))
            .anyMatch(
                state ->
                    hasFailed(state)
                        && LOST.contains(String.valueOf(state.getTerminated().getReason())));
  }

  private boolean isBetweenTries(Job launcher) {
    List<Pod> live = children.liveLauncherPods(job);
    if (live.isEmpty()) {
      return launcher.getStatus() != null && launcher.getStatus().getFailed() != null;
    }
    return live.stream()
        .flatMap(LauncherFence::main)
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
    return Pods.status(pod).getContainerStatuses().stream()
        .filter(container -> name.equals(container.getName()));
  }
}
