package dev.muster.launcher;

import dev.muster.launcher.report.DiagnosisVolume;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The preStop hook of a launcher that is restarted in place. It copies the diagnosis of the last
 * failure into the termination log, because the container may be stopped before mpiexec writes one.
 */
public final class LastDiagnosis {
  private LastDiagnosis() {}

  public static void main(String[] arguments) throws IOException {
    new DiagnosisVolume(DiagnosisVolume.DIRECTORY)
        .restore(Path.of(Settings.value(System.getenv(), Setting.TERMINATION_LOG)));
  }
}
