package dev.muster.launcher.agent.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.JobFailure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitDiagnoserTest {
  @ParameterizedTest
  @CsvSource({
    "9, 0, true, '', OOMKilled, 137",
    "0, 137, true, '', OOMKilled, 137",
    "0, 137, false, '', RankFailed, 137",
    "11, 0, true, '', RankKilled, 139",
    "0, 1, false, 'Error: Could not find or load main class A', ClassNotFound, 1",
    "0, 1, false, 'Error: Could not find or load main class A\nNoClassDefFoundError', RankFailed, 1",
    "0, 1, false, 'Exception in thread \"main\" java.lang.Error', UncaughtException, 1",
    "0, 3, false, 'Exception in thread \"main\" java.lang.Error', RankFailed, 3",
    "0, 127, false, './a: error while loading shared libraries: libmpi.so.40: cannot open shared"
        + " object file: No such file or directory', LibraryMissing, 127",
    "0, 1, false, '*** An error occurred in MPI_Init', MpiError, 1"
  })
  void exitIsDiagnosedFromItsEvidence(
      int signal, int code, boolean outOfMemory, String stderr, String reason, int exitCode) {
    Exit exit = new Exit(1, signal, code);
    JobFailure failure =
        new ExitDiagnoser(0, "h")
            .diagnose(new RankExit(exit, Phase.BEFORE_INIT, "", stderr, outOfMemory));
    assertThat(failure.diagnosis().reason()).isEqualTo(reason);
    assertThat(failure.exitCode()).isEqualTo(exitCode);
  }
}
