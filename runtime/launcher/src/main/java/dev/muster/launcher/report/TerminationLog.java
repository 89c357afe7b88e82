package dev.muster.launcher.report;

import dev.muster.launcher.output.Messages;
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

  public TerminationLog(Map<String, String> environment) {
    this(
        Settings.value(environment, Setting.TERMINATION_LOG),
        Settings.value(environment, Setting.REPORT_FILE));
  }

  public TerminationLog(String file, String reportFile) {
    this.file = file;
    this.reportFile = reportFile;
  }

  /** Whether a program follows the job, and so wants reports too. */
  public boolean isEnabled() {
    return !file.isEmpty();
  }

  /** The file that takes the reports in place of stderr, if there is one. */
  public Optional<File> reportFile() {
    return reportFile.isEmpty()
        ? Optional.empty()
        : Optional.of(new File(reportFile).getAbsoluteFile());
  }

  public void write(JobFailure failure) {
    write(JobOutcome.of(failure));
  }

  public void write(JobOutcome outcome) {
    if (!isEnabled()) {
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
