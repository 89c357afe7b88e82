package dev.muster.operator.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A launcher's report that an attempt has ended and that all of its ranks are gone. It holds what
 * the launcher's container would have ended with, if the job did not restart in place.
 *
 * @param message the termination message, or nothing
 */
public record AttemptEnd(int attempt, int exitCode, String message, Instant time) {

  /** Reads a report. It is empty if that is malformed, as one from a user's script may be. */
  static Optional<AttemptEnd> of(JsonNode report) {
    return Stream.of("attempt", "exitCode", "time")
            .allMatch(field -> report.path(field).isIntegralNumber())
        ? Optional.of(
            new AttemptEnd(
                report.path("attempt").intValue(),
                report.path("exitCode").intValue(),
                report.path("message").asText(),
                Instant.ofEpochMilli(report.path("time").longValue())))
        : Optional.empty();
  }

  /** A copy of the launcher, as it would be if its container had ended in this way. */
  public Pod asExitOf(Pod launcher) {
    return launcher
        .edit()
        .editStatus()
        .editMatchingContainerStatus(
            container -> Role.LAUNCHER.toString().equals(container.getName()))
        .withNewState()
        .withNewTerminated()
        .withExitCode(exitCode)
        .withMessage(message)
        .withFinishedAt(time.toString())
        .endTerminated()
        .endState()
        .endContainerStatus()
        .endStatus()
        .build();
  }
}
