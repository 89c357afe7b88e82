package dev.muster.launcher.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergedReportsTest {
  private final List<String> lines = new ArrayList<>();
  private final MergedReports reports = new MergedReports(lines::add);

  @Test
  void jobIsStalledWhileAnyCallIs() {
    String first = ReportJson.stalledReport("first");
    String second = ReportJson.stalledReport("second");
    reports.add(1, first);
    reports.add(2, second);
    reports.add(3, ReportJson.resumedReport());
    reports.add(2, ReportJson.resumedReport());
    reports.resumed(1);

    assertThat(lines).containsExactly(first, second, first, ReportJson.resumedReport());
  }

  @Test
  void laterCallsDoNotRepeatAWarningOrAFabric() {
    for (int call = 1; call <= 2; call++) {
      reports.add(call, ReportJson.fabricsReport(List.of("tcp")));
      reports.add(call, ReportJson.warningReport(new Diagnosis("Slow", "in call " + call, "")));
    }

    assertThat(lines)
        .containsExactly(
            ReportJson.fabricsReport(List.of("tcp")),
            ReportJson.warningReport(new Diagnosis("Slow", "in call 1", "")));
  }
}
