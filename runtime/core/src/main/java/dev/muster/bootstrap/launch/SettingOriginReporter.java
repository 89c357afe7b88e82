package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;
import dev.muster.settings.OtherMpiVariables;
import java.util.Map;

/**
 * A reporter that says where a setting came from. If a diagnosis names a setting whose value was
 * taken from a variable of Intel MPI, it adds the name of that variable.
 */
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
