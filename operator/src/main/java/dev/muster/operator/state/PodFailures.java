package dev.muster.operator.state;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Failure;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads from one pod's status what went wrong with it. */
public final class PodFailures {
  public static final String UNSUPPORTED_IMAGE = "UnsupportedImage";
  public static final String POD_DELETED = "PodDeleted";
  public static final String NODE_LOST = "NodeLost";
  public static final String EVICTED = "Evicted";

  /**
   * Matches the three messages of an image without a usable glibc: the kernel's if the loader is
   * missing, musl's if it stands in for that loader, and that of a glibc that is too old.
   */
  private static final Pattern NO_GLIBC =
      Pattern.compile(
          "JRE/bin/java: no such file|Error (relocating|loading shared library).*JRE|GLIBC_.* not found.*JRE"
              .replace("JRE", RuntimeImage.JRE));

  private PodFailures() {}

  public static Optional<Failure> of(JobPod pod) {
    return causedByCluster(pod).or(() -> initFailed(pod)).or(() -> exited(pod));
  }

  public static Failure gone(String pod) {
    return new Failure(
        POD_DELETED, null, pod, null, null, "Pod " + pod + " was deleted while the job ran.");
  }

  public static Failure lostWithNode(JobPod pod) {
    return pod.failure(NODE_LOST, null, pod.subject() + " was lost with its node.");
  }

  /** The failure of a pod whose container has exited, though it has had no ranks yet. */
  public static Optional<Failure> exitedEarly(JobPod pod) {
    return pod.exit()
        .map(_ -> pod.failure(failed(pod), 0, pod.subject() + " exited before the ranks started."));
  }

  /** What the cluster did to a pod, which explains whatever its processes then said. */
  public static Optional<Failure> causedByCluster(JobPod pod) {
    return pod.exit()
        .filter(exit -> exit.getExitCode() != 0)
        .flatMap(_ -> outOfMemory(pod))
        .or(() -> evicted(pod).filter(_ -> Disruptions.stoppedByEviction(pod)))
        .or(() -> endedByKubelet(pod))
        .or(() -> deleted(pod).filter(_ -> Disruptions.stoppedByDeletion(pod)));
  }

  /** A pod's eviction or deletion, even if its container had ended before. */
  public static Optional<Failure> removed(JobPod pod) {
    return evicted(pod).or(() -> deleted(pod));
  }

  /**
   * Finds an OOM kill, whatever the exit code. Under cgroup v1 only the largest process dies, and
   * the agent may go on to exit with 0.
   */
  public static Optional<Failure> outOfMemory(JobPod pod) {
    if (pod.exit().filter(exit -> "OOMKilled".equals(exit.getReason())).isEmpty()) {
      return Optional.empty();
    }
    String limit =
        pod.pod().getSpec().getContainers().stream()
            .filter(container -> container.getName().equals(pod.role().toString()))
            .findFirst()
            .map(container -> container.getResources())
            .map(resources -> resources.getLimits())
            .map(limits -> limits.get("memory"))
            .map(Quantity::toString)
            .map(memory -> " at its limit of " + memory)
            .orElse("");
    String field =
        pod.role() == Role.WORKER ? "spec.resources" : "the resources of spec.launcherTemplate";
    return Optional.of(
        pod.failure(
            "OOMKilled",
            137,
            pod.subject() + " ran out of memory" + limit + ". Give it more in " + field + "."));
  }

  private static Optional<Failure> evicted(JobPod pod) {
    return Disruptions.eviction(pod)
        .map(
            condition ->
                "DeletionByPodGC".equals(condition.getReason())
                        || ("DeletionByTaintManager".equals(condition.getReason())
                            && pod.unreachable())
                    ? lostWithNode(pod)
                    : pod.failure(
                        EVICTED,
                        null,
                        pod.subject()
                            + " was evicted"
                            + StatusText.endSentence(condition.getMessage())));
  }

  /** The failure of a pod that its kubelet ended for a reason of its own, such as OutOfcpu. */
  private static Optional<Failure> endedByKubelet(JobPod pod) {
    return Optional.ofNullable(pod.status().getReason())
        .filter(_ -> Disruptions.stoppedByKubelet(pod))
        .map(
            reason ->
                pod.failure(
                    reason.replaceAll("\\W", ""),
                    null,
                    pod.subject()
                        + " was ended by its kubelet"
                        + StatusText.endSentence(pod.status().getMessage())));
  }

  private static Optional<Failure> deleted(JobPod pod) {
    return Optional.of(gone(pod.name()))
        .filter(_ -> pod.deleting())
        .map(gone -> pod.failure(gone.reason(), null, gone.message()));
  }

  /** The pod's phase tells a failed init container from a sidecar that will be restarted. */
  private static Optional<Failure> initFailed(JobPod pod) {
    if (!pod.failed() || pod.exit().isPresent()) {
      return Optional.empty();
    }
    for (ContainerStatus init : pod.status().getInitContainerStatuses().reversed()) {
      ContainerStateTerminated exit = init.getState().getTerminated();
      if (exit != null && exit.getExitCode() != 0) {
        String message =
            "%s could not start: its init container %s %s"
                .formatted(pod.subject(), init.getName(), describeExit(exit));
        return Optional.of(pod.failure("InitContainerFailed", exit.getExitCode(), message));
      }
    }
    return Optional.of(
        pod.failure(failed(pod), null, pod.subject() + " failed before it started."));
  }

  private static Optional<Failure> exited(JobPod pod) {
    return pod.exit()
        .filter(exit -> exit.getExitCode() != 0)
        .map(
            exit ->
                NO_GLIBC.matcher(requireNonNullElse(exit.getMessage(), "")).find()
                    ? pod.failure(UNSUPPORTED_IMAGE, exit.getExitCode(), needsGlibc(pod, exit))
                    : pod.failure(
                        failed(pod), exit.getExitCode(), pod.subject() + " " + describeExit(exit)));
  }

  private static String needsGlibc(JobPod pod, ContainerStateTerminated exit) {
    return ("%s cannot run Muster: image %s has no usable glibc, as is so of Alpine and other"
            + " musl images. Use an image with glibc 2.17 or later, such as one from Debian. The"
            + " container said%s")
        .formatted(
            pod.subject(),
            pod.pod().getSpec().getContainers().getFirst().getImage(),
            StatusText.endSentence(exit.getMessage()));
  }

  private static String failed(JobPod pod) {
    return pod.role() == Role.WORKER ? "WorkerFailed" : "LauncherFailed";
  }

  private static String describeExit(ContainerStateTerminated exit) {
    return "exited with code "
        + exit.getExitCode()
        + (exit.getReason() == null || exit.getReason().equals("Error")
            ? ""
            : " (" + exit.getReason() + ")")
        + quotedMessage(requireNonNullElse(exit.getMessage(), ""));
  }

  private static String quotedMessage(String message) {
    return TerminationMessage.isSuccess(message)
        ? " after mpiexec had succeeded. Its log says why."
        : StatusText.endSentence(message);
  }
}
