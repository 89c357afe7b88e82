package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;
import dev.muster.settings.OtherMpiVariables;
import java.util.Map;

/** Adds to a diagnosis that names a setting which variable of Intel MPI gave it its value. */
record SettingOriginReporter(Reporter next, Map<String, String> environment) implements Reporter {
  @Override
  public void report(RankReport report) {
    next.report(
        new RankReport(report.kind(), OtherMpiVariables.explain(report.diagnosis(), environment)));
  }

  @Override
  public CallException fail(Diagnosis diagnosis) {
    return next.fail(OtherMpiVariables.explain(diagnosis, environment));
  }
}
