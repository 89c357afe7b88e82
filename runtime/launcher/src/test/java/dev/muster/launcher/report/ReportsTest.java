package dev.muster.launcher.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import org.junit.jupiter.api.Test;

class ReportsTest extends ProcessFixture {
  private static final String RANK =
      """
      init; echo 1 USES tcp >&"$MUSTER_AGENT_FD"
      echo 'muster-report/1 {"kind":"Stalled"}' >&2; echo "file: $MUSTER_REPORT_FILE"
      pmi finalize
      """;

  private static final String FABRICS = "{\"kind\":\"Fabrics\",\"fabrics\":[\"tcp\"]}";

  @Test
  void onStderrARanksLineCannotPassForAReport() throws Exception {
    environment.put("MUSTER_TERMINATION_LOG", "log");
    StartedProcess run = ranks("-n 1", RANK);

    assertThat(run.exitCode()).isZero();
    assertThat(run.stderr().lines())
        .containsExactlyInAnyOrder(
            "muster-report/1 " + FABRICS, "muster-report/1\\ {\"kind\":\"Stalled\"}");
  }

  @Test
  void aReportFileTakesTheReportsAndLeavesTheOutputAsItIs() throws Exception {
    environment.put("MUSTER_TERMINATION_LOG", "log");
    environment.put("MUSTER_REPORT_FILE", "reports");
    StartedProcess run = ranks("-n 1 -wdir /", RANK);

    assertThat(run.exitCode()).isZero();
    assertThat(run.lines()).containsExactly("file: ");
    assertThat(run.stderr()).isEqualTo("muster-report/1 {\"kind\":\"Stalled\"}\n");
    assertThat(directory.resolve("reports")).hasContent(FABRICS);
  }
}
