package dev.muster.launcher.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.settings.Release;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code -version} prints. In an MPIJob, Muster's mpirun hides the image's, whose version
 * tools such as horovodrun read to learn which MPI the programs use. So that version comes first.
 */
final class VersionText {
  private VersionText() {}

  static String of(Map<String, String> environment, boolean inJob) {
    String own = "mpiexec (Muster) " + Release.version();
    if (!inJob || Settings.value(environment, Setting.LIBMPI).equals("1")) {
      return own;
    }
    return hiddenLauncher(environment.getOrDefault("PATH", ""))
        .flatMap(
            launcher ->
                versionOf(launcher)
                    .map(text -> text + "\n\n" + own + " runs in place of " + launcher + "."))
        .orElse(own);
  }

  private static Optional<File> hiddenLauncher(String path) {
    for (String directory : path.split(":", -1)) {
      File launcher = new File(directory, "mpirun");
      if (launcher.canExecute() && !new File(directory, "../lib/muster/java.sh").exists()) {
        return Optional.of(launcher);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> versionOf(File launcher) {
    ProcessBuilder command =
        new ProcessBuilder(launcher.getPath(), "--version")
            .redirectInput(new File("/dev/null"))
            .redirectError(Redirect.DISCARD);
    // A wrapper that calls the mpirun on PATH gets only Muster's version, and does not recurse.
    command.environment().remove(Setting.SECRET_FILE.variable());
    try {
      String text = new String(command.start().getInputStream().readNBytes(1 << 16), UTF_8);
      return Optional.of(text.strip()).filter(version -> !version.isEmpty());
    } catch (IOException notStarted) {
      return Optional.empty();
    }
  }
}
