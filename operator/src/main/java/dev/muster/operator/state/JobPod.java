package dev.muster.operator.state;

import dev.muster.api.v1.Failure;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import dev.muster.pods.template.HostfileVolume;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One pod of a job. Its state is that of the container that its role names, since sidecars may
 * outlive that.
 */
public record JobPod(Pod pod, Role role) {
  public String name() {
    return pod.getMetadata().getName();
  }

  /** The subject of a message: the pod, and its node if it has one. */
  public String subject() {
    String node = pod.getSpec().getNodeName();
    return "Pod " + name() + (node == null ? "" : " on node " + node);
  }

  public PodStatus status() {
    return PodStatuses.status(pod);
  }

  boolean belongsTo(int attempt) {
    return Integer.toString(attempt).equals(pod.getMetadata().getLabels().get(Labels.ATTEMPT));
  }

  public boolean deleting() {
    return pod.isMarkedForDeletion();
  }

  public boolean failed() {
    return "Failed".equals(status().getPhase());
  }

  public boolean running() {
    return state().map(ContainerState::getRunning).isPresent();
  }

  /** Whether the container runs, has an address and has passed its startup probe. */
  public boolean up() {
    return running()
        && status().getPodIP() != null
        && container().map(ContainerStatus::getStarted).orElse(false);
  }

  /** Whether it has a node. */
  public boolean scheduled() {
    return pod.getSpec().getNodeName() != null;
  }

  public Instant created() {
    return Instant.parse(pod.getMetadata().getCreationTimestamp());
  }

  /** When it got its node, if it has one. */
  public Instant scheduledAt() {
    return condition("PodScheduled", "True")
        .map(PodCondition::getLastTransitionTime)
        .map(Instant::parse)
        .orElseGet(this::created);
  }

  /** When its container started, if that runs. */
  public Instant runningSince() {
    return state()
        .map(ContainerState::getRunning)
        .map(running -> running.getStartedAt())
        .map(Instant::parse)
        .orElseGet(this::created);
  }

  public boolean unreachable() {
    return PodStatuses.isUnreachable(pod);
  }

  /** Whether this launcher has been given its hostfile, after which ranks may start. */
  public boolean hasHostfile() {
    Map<String, String> annotations = pod.getMetadata().getAnnotations();
    return annotations != null && annotations.containsKey(HostfileVolume.ANNOTATION);
  }

  public Optional<ContainerStateTerminated> exit() {
    return state().map(ContainerState::getTerminated);
  }

  /**
   * The container's termination message. It is empty if there is none, or the container has not
   * ended.
   */
  public String terminationMessage() {
    return exit().map(ContainerStateTerminated::getMessage).orElse("");
  }

  public Optional<PodCondition> condition(String type, String status) {
    return PodStatuses.condition(pod, type, status);
  }

  public Failure failure(String reason, @Nullable Integer exitCode, String message) {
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
