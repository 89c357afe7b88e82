package dev.muster.operator.lifecycle;

import dev.muster.api.v1.Failure;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job's pod. It is judged by the container that its role names, since sidecars may outlive it.
 */
record JobPod(Pod pod, Role role) {
  String name() {
    return pod.getMetadata().getName();
  }

  /** The subject of a message: the pod, and its node if it has one. */
  String subject() {
    String node = pod.getSpec().getNodeName();
    return "Pod " + name() + (node == null ? "" : " on node " + node);
  }

  PodStatus status() {
    return Pods.status(pod);
  }

  boolean belongsTo(int attempt) {
    return Integer.toString(attempt).equals(pod.getMetadata().getLabels().get(Labels.ATTEMPT));
  }

  boolean deleting() {
    return pod.isMarkedForDeletion();
  }

  boolean failed() {
    return "Failed".equals(status().getPhase());
  }

  boolean running() {
    return state().map(ContainerState::getRunning).isPresent();
  }

  /** Whether it runs, has an address and has passed its startup probe. */
  boolean up() {
    return running()
        && status().getPodIP() != null
        && container().map(ContainerStatus::getStarted).orElse(false);
  }

  boolean cutOff() {
    return Pods.isCutOff(pod);
  }

  Optional<ContainerStateTerminated> exit() {
    return state().map(ContainerState::getTerminated);
  }

  /** Empty if there is none, or the container has not ended. */
  String terminationMessage() {
    return exit().map(ContainerStateTerminated::getMessage).orElse("");
  }

  Optional<PodCondition> condition(String type, String status) {
    return Pods.condition(pod, type, status);
  }

  Failure failure(String reason, @Nullable Integer exitCode, String message) {
    return new Failure(reason, null, name(), pod.getSpec().getNodeName(), exitCode, message);
  }

  private Optional<ContainerState> state() {
    return container().map(ContainerStatus::getState);
  }

  private Optional<ContainerStatus> container() {
    return status().getContainerStatuses().stream()
        .filter(container -> container.getName().equals(role.toString()))
        .findFirst();
  }
}
