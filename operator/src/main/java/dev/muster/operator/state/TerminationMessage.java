package dev.muster.operator.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.api.v1.Failure;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The diagnosis that mpiexec or an agent leaves as its container's termination message. */
public record TerminationMessage(
    String reason,
    @Nullable Integer rank,
    Optional<String> host,
    @Nullable Integer exitCode,
    String message) {
  /** The reason that an agent gives if its launcher has gone without releasing it. */
  public static final String MPIEXEC_LOST = "MpiexecLost";

  private static final int SIGKILL_EXIT = 137;

  /**
   * Returns empty if mpiexec succeeded, or if the text is not a diagnosis, as the end of a log is
   * not.
   */
  public static Optional<TerminationMessage> parse(String text) {
    JsonNode json = RunReport.terminationMessage(text);
    String reason = json.path("reason").asText();
    if (!RunReport.isReason(reason) || isSuccess(text)) {
      return Optional.empty();
    }
    return Optional.of(
        new TerminationMessage(
            reason,
            integer(json.path("rank")),
            Optional.ofNullable(json.path("host").textValue()),
            integer(json.path("exitCode")),
            json.path("message").asText()));
  }

  /**
   * Whether the text says that mpiexec succeeded. A launcher's own command may still fail after
   * that.
   */
  public static boolean isSuccess(String text) {
    return RunReport.terminationMessage(text).path("reason").asText().equals("Completed");
  }

  /** Whether a line of an agent's log says that it has lost the launcher of this attempt. */
  public static boolean isLossOfLauncher(String line, int attempt) {
    JsonNode json = RunReport.terminationMessage(line);
    return json.path("reason").asText().equals(MPIEXEC_LOST)
        && json.path("attempt").intValue() == attempt;
  }

  /** Whether this is mpiexec's reason for an agent that does not answer. */
  public static boolean isLossOfAgent(String reason) {
    return reason.equals("AgentLost") || reason.equals("AgentUnreachable");
  }

  /** Whether mpiexec or a rank has lost contact with a worker. */
  public boolean isLossOfContact() {
    return isLossOfAgent(reason) || reason.equals("PeerLost");
  }

  /** Whether something that happened to a worker's container would look like this to mpiexec. */
  public boolean mayFollowFromWorkerFailure() {
    return isLossOfContact() || Objects.equals(exitCode, SIGKILL_EXIT);
  }

  /** Whether mpiexec would say this if the job's pods were deleted while it ran. */
  public boolean mayFollowFromDeletion() {
    return mayFollowFromWorkerFailure() || reason.equals("Interrupted");
  }

  public Failure failureIn(JobPod pod) {
    return withRank(pod.failure(reason, exitCode, message));
  }

  /**
   * Adds the rank, which only mpiexec knows, to a cause that was found in the pod that this
   * diagnosis names.
   */
  public Failure withRank(Failure cause) {
    return new Failure(
        cause.reason(), rank, cause.pod(), cause.node(), cause.exitCode(), cause.message());
  }

  private static @Nullable Integer integer(JsonNode node) {
    return node.isInt() ? node.intValue() : null;
  }

  /**
   * The latest diagnosis in a pod's containers, as text. It skips Interrupted, since a try that was
   * stopped because its Job gave up does not say why the Job did.
   */
  public static Optional<String> lastDiagnosisIn(Pod pod) {
    return PodStatuses.status(pod).getContainerStatuses().stream()
        .flatMap(container -> Stream.of(container.getState(), container.getLastState()))
        .filter(state -> state != null && state.getTerminated() != null)
        .map(state -> state.getTerminated().getMessage())
        .filter(
            message ->
                message != null
                    && parse(message)
                        .filter(diagnosis -> !diagnosis.reason().equals("Interrupted"))
                        .isPresent())
        .findFirst();
  }
}
