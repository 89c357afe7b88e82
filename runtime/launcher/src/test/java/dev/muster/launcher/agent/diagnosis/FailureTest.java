package dev.muster.launcher.agent.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankReport;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class FailureTest extends ProcessFixture {
  @Test
  void failingRankIsNamedWithItsHostCodeAndStderr() throws Exception {
    environment.put("MUSTER_TERMINATION_LOG", "log");
    write("hosts", "localhost:3 name=node7");
    StartedProcess run =
        ranks(
            "-f hosts -wdir /", "((PMI_RANK == 2)) || exec sleep 600; echo '\"bad\"' >&2; exit 3");
    assertThat(run.failure(3))
        .isEqualTo(
            """
            "bad"
            mpiexec: rank 2 on node7 exited with code 3.
              Its stderr ended with:
                "bad"
            """);
    assertThat(directory.resolve("log"))
        .hasContent(
            "{\"version\":1,\"reason\":\"RankFailed\",\"rank\":2,\"host\":\"node7\",\"exitCode\":3,"
                + "\"message\":\"rank 2 on node7 exited with code 3.\\n"
                + "  Its stderr ended with:\\n    \\\"bad\\\"\",\"fabrics\":[],\"warnings\":[]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          kill -KILL $$                   | 137 | was killed by SIGKILL.
          exit 137                        | 137 | exited with code 137.
          init; pmi abort exitcode=7      | 7   | aborted the job with code 7.
          init                            | 1   | exited without calling MPI_Finalize.
          exit 0                          | 1   | exited without calling MPI_Init, where rank 0 waits
          seq -s, 99999 >&$MUSTER_AGENT_FD | 1  | failed: A report was longer than 65536 bytes.
          pmi nonsense                    | 1   | sent "cmd=nonsense" on PMI_FD
          pmi put value=$(seq -s, 9999)   | 1   | sent a PMI line of more than 4096 bytes.
          """)
  void firstCauseIsReported(String rankOne, int code, String evidence) throws Exception {
    StartedProcess run =
        ranks(
            "-n 2 -hosts localhost",
            "if ((PMI_RANK == 1)); then " + rankOne + "; else init; pmi barrier_in; fi");
    assertThat(run.failure(code)).containsOnlyOnce("mpiexec: ");
    assertThat(run.stderr()).contains("mpiexec: rank 1 on localhost " + evidence);
  }

  @Test
  void rankThatNeverCallsInitIsNamed() throws Exception {
    StartedProcess run =
        ranks(
            "-n 2 -hosts localhost -genv MUSTER_INIT_TIMEOUT 1",
            "((PMI_RANK == 0)) || exec sleep 600; init; pmi barrier_in");
    assertThat(run.failure(1)).startsWith("mpiexec: rank 1 on localhost has not called MPI_Init");
  }

  @Test
  void ranksOwnDiagnosisIsUsedAndItsWarningIsPrintedOnce() throws Exception {
    String warning = report(RankReport.Kind.WARNING, "Slow", "It is slow.");
    String failure = report(RankReport.Kind.FAILURE, "NoFabric", "No fabric works.");
    StartedProcess run =
        ranks(
            "-n 1 -hosts localhost",
            "printf '%s\\n' '"
                + String.join("' '", warning, warning, failure)
                + "' >&$MUSTER_AGENT_FD; exit 9");
    assertThat(run.failure(1).lines())
        .containsExactly(
            "mpiexec: warning: rank 0 on localhost reports: It is slow. Mend it.",
            "mpiexec: rank 0 on localhost failed: No fabric works. Mend it.");
  }

  private static String report(RankReport.Kind kind, String reason, String evidence) {
    return new RankReport(kind, new Diagnosis(reason, evidence, "Mend it.")).encode();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nosuch                              | 127 | there is no program nosuch on PATH or in
          ./plain                             | 126 | cannot run ./plain: permission denied.
          ./crlf                              | 127 | its interpreter or its loader is missing
          -wdir /nosuch true                  | 1   | cannot enter the directory /nosuch: No such file
          -genv MUSTER_FABRICS warp touch ran | 2   | MUSTER_FABRICS cannot be "warp".
          -f nosuch true                      | 2   | Cannot read the hostfile nosuch
          -n 0 true                           | 2   | -n needs a whole number from 1 to 65536
          """)
  void badInputGetsOneLine(String arguments, int code, String evidence) throws Exception {
    write("plain", "#!/bin/sh\n");
    assertThat(write("crlf", "#!/bin/sh\r\n").toFile().setExecutable(true)).isTrue();
    Path log = directory.resolve("log");
    environment.put("MUSTER_TERMINATION_LOG", log.toString());
    assertThat(mpiexec(("-n 3 " + arguments).split(" +")).failure(code).lines())
        .singleElement()
        .asString()
        .startsWith("mpiexec: ")
        .contains(evidence);
    assertThat(log).content().contains("\"exitCode\":" + code);
    assertThat(directory.resolve("ran")).doesNotExist();
  }

  @Test
  void jvmThatCannotStartIsQuoted() throws Exception {
    assertThat(mpiexec("-n", "1", "java", "-Xms2g", "-Xmx1g", "Main").failure(1))
        .contains("could not start: its JVM said: Initial heap size set to a larger value");
  }

  /** Otherwise a host of many small ranks would lose the one process that can explain it. */
  @Test
  void kernelThatIsOutOfMemoryPrefersARankToItsAgent() throws Exception {
    List<String> scores =
        ranks("-n 1", "init; cat /proc/{$PPID,$$}/oom_score_adj; pmi finalize").output();
    int agents = Integer.parseInt(scores.getFirst());
    assertThat(Integer.parseInt(scores.getLast())).isBetween(Math.min(agents + 1, 1000), 1000);
  }
}
