package dev.muster.launcher.report;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.output.JobTerminal;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.FabricKind;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What mpiexec says while a job runs: to a person and, in report lines, to the operator. */
public final class JobReporter {
  private static final int WARNING_REASONS = 64;

  private final JobTerminal terminal;
  private final String subject;
  private final Set<FabricKind> fabrics = EnumSet.noneOf(FabricKind.class);
  private final Map<String, Diagnosis> warnings = new LinkedHashMap<>();

  public JobReporter(JobTerminal terminal) {
    this(terminal, "");
  }

  private JobReporter(JobTerminal terminal, String subject) {
    this.terminal = terminal;
    this.subject = subject;
  }

  /**
   * Returns a reporter for the stalls of a spawned job, which puts the job's name before each
   * message.
   */
  public JobReporter forSpawnedJob(String job) {
    return new JobReporter(terminal, job + ": ");
  }

  public void say(String headline, List<String> lines) {
    terminal.say(MessageText.block(subject + headline, lines));
  }

  public void warn(Diagnosis warning) {
    if (warnings.size() < WARNING_REASONS
        && warnings.putIfAbsent(warning.reason(), warning) == null) {
      say("warning: " + warning.text(), List.of());
      terminal.report(() -> ReportJson.warningReport(warning));
    }
  }

  /** Does what {@link #warn} does, but also prints later warnings that have the same reason. */
  public void warnEachTime(Diagnosis warning) {
    if (warnings.containsKey(warning.reason())) {
      say("warning: " + warning.text(), List.of());
    }
    warn(warning);
  }

  public void fabricUsed(String fabric) {
    for (FabricKind kind : FabricKind.values()) {
      if (kind.toString().equals(fabric) && fabrics.add(kind)) {
        terminal.report(() -> ReportJson.fabricsReport(fabrics()));
      }
    }
  }

  public void stalled(String headline, List<String> lines) {
    terminal.report(() -> ReportJson.stalledReport(MessageText.block(subject + headline, lines)));
  }

  /** Reports the end of a stall. It is printed only if the stall itself was. */
  public void resumed(boolean shown) {
    if (shown) {
      say("the stall has ended.", List.of());
    }
    terminal.report(ReportJson::resumedReport);
  }

  public JobOutcome outcome(Optional<JobFailure> failure) {
    return new JobOutcome(failure, fabrics(), List.copyOf(warnings.values()));
  }

  private List<String> fabrics() {
    return fabrics.stream().map(FabricKind::toString).toList();
  }
}
