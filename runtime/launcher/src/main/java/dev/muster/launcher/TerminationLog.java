package dev.muster.launcher;

import dev.muster.launcher.job.Outcome;
import dev.muster.launcher.protocol.Failure;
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

  TerminationLog(Map<String, String> environment) {
    this(
        Settings.value(environment, Setting.TERMINATION_LOG),
        Settings.value(environment, Setting.REPORT_FILE));
  }

  TerminationLog(String file, String reportFile) {
    this.file = file;
    this.reportFile = reportFile;
  }

  /** Whether a program follows the job, and so wants reports too. */
  public boolean isKept() {
    return !file.isEmpty();
  }

  /** The file that takes the reports in place of stderr, if there is one. */
  public Optional<File> reportFile() {
    return reportFile.isEmpty()
        ? Optional.empty()
        : Optional.of(new File(reportFile).getAbsoluteFile());
  }

  void write(Failure failure) {
    write(Outcome.of(failure));
  }

  public void write(Outcome outcome) {
    if (!isKept()) {
      return;
    }
    // The local agent changes the process's directory, but not the one that this path starts from.
    try (OutputStream out = new FileOutputStream(new File(file).getAbsoluteFile())) {
      out.write(new DiagnosisVolume(DiagnosisVolume.DIRECTORY).report(outcome));
    } catch (IOException unwritable) {
      Messages.print("mpiexec", "warning: Cannot write " + unwritable.getMessage() + ".");
    }
  }
}
