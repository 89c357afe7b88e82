package dev.muster.launcher.report;

import dev.muster.launcher.output.Messages;
import dev.muster.launcher.output.ReportFile;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;

/** The file, if one is asked for, from which a program reads how the job went. */
public final class TerminationLog {
  private final String file;
  private final String reportFile;
  private final Optional<CallLog.Writer> launcher;

  public TerminationLog(Map<String, String> environment) {
    this(environment, Optional.empty());
  }

  public TerminationLog(String file, String reportFile) {
    this.file = file;
    this.reportFile = reportFile;
    launcher = Optional.empty();
  }

  private TerminationLog(Map<String, String> environment, Optional<CallLog.Writer> launcher) {
    file = Settings.value(environment, Setting.TERMINATION_LOG);
    reportFile = Settings.value(environment, Setting.REPORT_FILE);
    this.launcher = launcher;
  }

  /**
   * Returns the log of a call of mpiexec. Under a launcher, the call tells that launcher what would
   * go into the launcher's own files.
   */
  public static TerminationLog ofCall(Map<String, String> environment) {
    return new TerminationLog(environment, CallLog.beginCall(environment));
  }

  /** Whether a program follows the job, and so wants reports too. */
  public boolean isEnabled() {
    return !file.isEmpty();
  }

  /** Whether something has been written to the file. */
  public boolean hasContent() {
    return new File(file).length() > 0;
  }

  /** The file that takes the reports in place of stderr, if there is one. */
  public Optional<ReportFile> reportFile() {
    if (reportFile.isEmpty()) {
      return Optional.empty();
    }
    return launcher
        .filter(call -> call.launchersReportFile().equals(reportFile))
        .map(CallLog.Writer::reports)
        .or(() -> Optional.of(new ReportFile(new File(reportFile).getAbsoluteFile(), "")));
  }

  public void write(JobFailure failure) {
    write(JobOutcome.of(failure));
  }

  public void write(JobOutcome outcome) {
    launcher.ifPresent(call -> call.end(outcome));
    if (!isEnabled()
        || launcher.filter(call -> call.launchersTerminationLog().equals(file)).isPresent()) {
      return;
    }
    // The local agent changes the process's directory, but not the one that this path starts from.
    try (OutputStream out = new FileOutputStream(new File(file).getAbsoluteFile())) {
      out.write(new DiagnosisVolume(DiagnosisVolume.DIRECTORY).terminationMessage(outcome));
    } catch (IOException unwritable) {
      Messages.print("mpiexec", "warning: Cannot write " + unwritable.getMessage() + ".");
    }
  }
}
