package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.Failure;
import dev.muster.settings.FabricKind;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What mpiexec says while a job runs: to a person and, in report lines, to the operator. */
final class Bulletin {
  private static final int WARNING_REASONS = 64;

  private final Terminal terminal;
  private final String subject;
  private final Set<FabricKind> fabrics = EnumSet.noneOf(FabricKind.class);
  private final Map<String, Diagnosis> warnings = new LinkedHashMap<>();

  Bulletin(Terminal terminal) {
    this(terminal, "");
  }

  private Bulletin(Terminal terminal, String subject) {
    this.terminal = terminal;
    this.subject = subject;
  }

  /** For the stalls of a spawned job. */
  Bulletin about(String job) {
    return new Bulletin(terminal, job + ": ");
  }

  void say(String headline, List<String> lines) {
    terminal.say(Report.block(subject + headline, lines));
  }

  void warn(Diagnosis warning) {
    if (warnings.size() < WARNING_REASONS
        && warnings.putIfAbsent(warning.reason(), warning) == null) {
      say("warning: " + warning.text(), List.of());
      terminal.report(() -> ReportJson.warningReport(warning));
    }
  }

  /** As {@link #warn}, but a person is also told of the later ones of this reason. */
  void warnEachTime(Diagnosis warning) {
    if (warnings.containsKey(warning.reason())) {
      say("warning: " + warning.text(), List.of());
    }
    warn(warning);
  }

  void uses(String fabric) {
    for (FabricKind kind : FabricKind.values()) {
      if (kind.toString().equals(fabric) && fabrics.add(kind)) {
        terminal.report(() -> ReportJson.fabricsReport(fabrics()));
      }
    }
  }

  void stalled(String headline, List<String> lines) {
    terminal.report(() -> ReportJson.stalledReport(Report.block(subject + headline, lines)));
  }

  /** A person is told only of the end of a stall that was shown. */
  void resumed(boolean shown) {
    if (shown) {
      say("the stall has ended.", List.of());
    }
    terminal.report(ReportJson::resumedReport);
  }

  Outcome outcome(Optional<Failure> failure) {
    return new Outcome(failure, fabrics(), List.copyOf(warnings.values()));
  }

  private List<String> fabrics() {
    return fabrics.stream().map(FabricKind::toString).toList();
  }
}
