package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobOutcome;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallHistoryTest {
  private static CallHistory historyOf(String exitCodes) {
    CallHistory history = new CallHistory();
    int call = 0;
    for (String word : exitCodes.split(" ", -1)) {
      int code = Integer.parseInt(word);
      Diagnosis what = new Diagnosis("RankFailed", "exited with code " + code + ".", "");
      Optional<JobFailure> failure = Optional.of(JobFailure.ofRank(call++, "w", code, what));
      history.add(new JobOutcome(failure.filter(_ -> code != 0), List.of(), List.of()));
    }
    return history;
  }

  @ParameterizedTest(name = "{4}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          0 3   ; 3   ; true  ; 1  ; set -e
          1     ; 1   ; true  ; 0  ; set -e, with the commonest code
          3 0   ; 3   ; false ; 0  ; exit $code, after another call and more work
          1 0   ; 1   ; true  ; 0  ; wait $first, after another call has succeeded
          3 4 3 ; 3   ; true  ; 2  ; the same code was tolerated before
          3 4   ; 3   ; true  ; 0  ; a trap's call fails too
          0 3 0 ; 123 ; true  ; 1  ; xargs
          3     ; 7   ; true  ; -1 ; || true, then exit 7
          1     ; 1   ; false ; -1 ; || true, then a serial step that fails
          0     ; 1   ; true  ; -1 ; a serial step after a success
          """)
  void causeIsTheCallWhoseCodeTheScriptPassesOn(
      String calls, int exitCode, boolean prompt, int cause, String script) {
    assertThat(historyOf(calls).causeOf(exitCode, prompt).map(JobFailure::rank).orElse(-1))
        .as(script)
        .isEqualTo(cause);
  }

  @Test
  void scriptsOwnFailureQuotesOnlyACallThatMayHaveLedToIt() {
    assertThat(historyOf("3").ownFailure(2, true).notes())
        .containsExactly(
            "Before that, a call of mpiexec had failed: rank 0 on w exited with code 3.");
    assertThat(historyOf("3").ownFailure(2, false).notes()).isEmpty();
    assertThat(historyOf("3 0").ownFailure(2, true).notes()).isEmpty();
  }

  @Test
  void outcomeHasEveryFabricAndTheFirstWarningOfEachReason() {
    Diagnosis first = new Diagnosis("A", "first", "");
    Diagnosis other = new Diagnosis("B", "other", "");
    CallHistory history = new CallHistory();
    history.add(new JobOutcome(Optional.empty(), List.of("tcp"), List.of(first)));
    history.add(
        new JobOutcome(
            Optional.empty(), List.of("shm"), List.of(new Diagnosis("A", "again", ""), other)));

    assertThat(history.outcome(Optional.empty()))
        .isEqualTo(new JobOutcome(Optional.empty(), List.of("shm", "tcp"), List.of(first, other)));
  }
}
