package dev.muster.launcher.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.Limits;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Refuses a job's programs, one by one, if an agent could not be sent them or run them. */
final class ProgramChecks {
  private final Map<String, String> common;
  private long bytes;

  /**
   * Starts with no program.
   *
   * @param common the variables of every rank
   */
  ProgramChecks(Map<String, String> common) {
    this.common = common;
    count(common.keySet());
    count(common.values());
  }

  App check(App app) {
    count(app.command());
    count(List.of(app.directory()));
    count(app.environment().keySet());
    count(app.environment().values());
    String shared = Setting.SHM_DIR.variable();
    if (app.environment().containsKey(shared)) {
      throw new DiagnosedException(
          "BadSetting", shared + " must be the same for all programs.", "Give it with -genv.");
    }
    if (!app.environment().isEmpty()) {
      Map<String, String> all = new HashMap<>(common);
      all.putAll(app.environment());
      Settings.from(all);
    }
    return app;
  }

  private void count(Collection<String> texts) {
    for (String text : texts) {
      bytes += Integer.BYTES + text.getBytes(UTF_8).length;
    }
    if (bytes > Limits.COMMAND_BYTES) {
      throw new DiagnosedException(
          "BadUsage",
          "The programs' commands and variables are over the limit of "
              + (Limits.COMMAND_BYTES >> 20)
              + " MiB.",
          "");
    }
  }
}
