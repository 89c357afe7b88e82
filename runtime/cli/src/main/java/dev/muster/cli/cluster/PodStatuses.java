package dev.muster.cli.cluster;

import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;

/**
 * Reads the state of a pod's launcher or worker container, which may differ from the pod's phase.
 */
public final class PodStatuses {
  private PodStatuses() {}

  public static boolean launcherRuns(Pod pod) {
    return state(pod, Role.LAUNCHER).map(ContainerState::getRunning).isPresent();
  }

  public static boolean launcherHasEnded(Pod pod) {
    return state(pod, Role.LAUNCHER).map(ContainerState::getTerminated).isPresent();
  }

  /** Whether the kubelet could not even create the launcher's process. */
  public static boolean launcherNeverStarted(Pod pod) {
    return state(pod, Role.LAUNCHER)
        .map(ContainerState::getTerminated)
        .filter(end -> "StartError".equals(end.getReason()))
        .isPresent();
  }

  /**
   * Whether the container runs, and its pod is not being deleted. A pod that is not Ready counts:
   * its node may come back, and Kubernetes deletes the pod if the node does not.
   */
  public static boolean runsAndStays(Pod pod, Role role) {
    return state(pod, role).map(ContainerState::getRunning).isPresent()
        && !pod.isMarkedForDeletion();
  }

  private static Optional<ContainerState> state(Pod pod, Role role) {
    return pod.getStatus().getContainerStatuses().stream()
        .filter(container -> container.getName().equals(role.toString()))
        .findFirst()
        .map(ContainerStatus::getState);
  }
}
