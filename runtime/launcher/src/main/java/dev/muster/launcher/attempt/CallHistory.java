package dev.muster.launcher.attempt;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.settings.FabricKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a command's calls of mpiexec have come to, and which of them explains the command's failure.
 *
 * <p>Nothing tells why a script exits, so its exit code is the evidence. A shell passes on the code
 * of the step that ends it, whether at once, after {@code wait} or after a trap.
 */
final class CallHistory {
  /** Any step may fail with this code, so it points to a call only if the script ends promptly. */
  private static final int COMMON_CODE = 1;

  /** xargs exits with this code if one of its commands has failed. */
  private static final int XARGS_CODE = 123;

  private static final int WARNING_REASONS = 64;

  private final Set<String> fabrics = new HashSet<>();
  private final Map<String, Diagnosis> warnings = new LinkedHashMap<>();

  /** The latest failure with each exit code, the latest of all last. */
  private final LinkedHashMap<Integer, JobFailure> failures = new LinkedHashMap<>();

  private @Nullable JobOutcome last;

  void add(JobOutcome call) {
    last = call;
    fabrics.addAll(call.fabrics());
    for (Diagnosis warning : call.warnings()) {
      if (warnings.size() < WARNING_REASONS) {
        warnings.putIfAbsent(warning.reason(), warning);
      }
    }
    call.failure().ifPresent(failure -> failures.putLast(failure.exitCode(), failure));
  }

  boolean isEmpty() {
    return last == null;
  }

  /** Returns the last failure of a call, if that was the loss of an agent. */
  Optional<JobFailure> lostAgent() {
    return lastFailure().filter(call -> call.diagnosis().reason().equals(JobFailure.AGENT_LOST));
  }

  private Optional<JobFailure> lastFailure() {
    return Optional.ofNullable(failures.lastEntry()).map(Map.Entry::getValue);
  }

  /**
   * Returns the failed call that ended the command, if one did.
   *
   * @param prompt whether the command ended right after its last call, with no time for other work
   */
  Optional<JobFailure> causeOf(int exitCode, boolean prompt) {
    return Optional.ofNullable(failures.get(exitCode))
        .filter(_ -> prompt || exitCode != COMMON_CODE)
        .or(() -> lastFailure().filter(_ -> prompt && exitCode == XARGS_CODE));
  }

  /** Describes a failure that is the command's own. It quotes a call that may have led to it. */
  JobFailure ownFailure(int exitCode, boolean prompt) {
    Optional<JobFailure> lastCall = last == null ? Optional.empty() : last.failure();
    String evidence =
        "The launcher's command exited with code "
            + exitCode
            + (last != null && lastCall.isEmpty() ? " after mpiexec had succeeded." : ".");
    List<String> notes =
        Optional.ofNullable(failures.get(exitCode)).or(() -> lastCall.filter(_ -> prompt)).stream()
            .map(call -> "Before that, a call of mpiexec had failed: " + call.diagnosis().text())
            .toList();
    return JobFailure.ofJob(
            new Diagnosis(AttemptResult.LAUNCHER_FAILED, evidence, "Its log says why."), exitCode)
        .withNotes(notes);
  }

  /** Returns an outcome with the fabrics and the warnings of all calls. */
  JobOutcome outcome(Optional<JobFailure> failure) {
    return new JobOutcome(
        failure,
        Stream.of(FabricKind.values()).map(FabricKind::toString).filter(fabrics::contains).toList(),
        List.copyOf(warnings.values()));
  }
}
