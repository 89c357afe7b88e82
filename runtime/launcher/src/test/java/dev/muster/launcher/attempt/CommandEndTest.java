package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobOutcome;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandEndTest {
  private static JobFailure failure(String reason, String host, int code) {
    return new JobFailure(
        new Diagnosis(reason, "", ""), JobFailure.NO_RANK, host, code, "", List.of());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          a tolerated call                 ; false ; RankFailed 3    ; 0   ; NONE        ; false ; 0
          a script that saves on SIGTERM   ; false ; Interrupted 143 ; 0   ; SIGNAL      ; false ; 143 Interrupted call
          a script that is resized         ; false ; Interrupted 143 ; 5   ; REQUEST     ; false ; 5 Interrupted call stopped
          a loss between calls             ; false ;                 ; 0   ; WORKER_LOST ; true  ; 1 AgentLost launcher
          a loss that ends a call          ; false ; AgentLost 1     ; 1   ; WORKER_LOST ; true  ; 1 AgentLost call
          a loss that the script ignores   ; false ; AgentLost 1     ; 0   ; NONE        ; true  ; 1 AgentLost launcher
          a loss after the script's end    ; false ;                 ; 0   ; NONE        ; true  ; 0
          a loss after the ranks' end      ; true  ;                 ; 0   ; WORKER_LOST ; true  ; 0
          a loss of an unused worker       ; true  ; Interrupted 143 ; 143 ; WORKER_LOST ; true  ; 1 AgentLost launcher
          a crash just before a resize     ; true  ; RankFailed 3    ; 3   ; REQUEST     ; false ; 3 RankFailed call
          """)
  void resultNamesWhatCameFirst(
      String name,
      boolean isMpiexec,
      String call,
      int exitCode,
      CommandEnd.Stop stop,
      boolean lost,
      String expected) {
    CallHistory calls = new CallHistory();
    if (call != null) {
      String[] words = call.split(" ", -1);
      calls.add(JobOutcome.of(failure(words[0], "", Integer.parseInt(words[1]))));
    }
    Optional<JobFailure> loss = Optional.of(failure("AgentLost", "w", 1)).filter(_ -> lost);

    AttemptResult result =
        new CommandEnd(exitCode, stop, Signal.TERM, true, loss, false).result(calls, isMpiexec);

    String cause =
        result
            .outcome()
            .failure()
            .map(
                found ->
                    " "
                        + found.diagnosis().reason()
                        + (found.host().isEmpty() ? " call" : " launcher"))
            .orElse("");
    assertThat(result.exitCode() + cause + (result.stopped() ? " stopped" : ""))
        .as(name)
        .isEqualTo(expected);
  }
}
