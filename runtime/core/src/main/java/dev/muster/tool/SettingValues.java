package dev.muster.tool;

import dev.muster.rank.Rank;
import dev.muster.session.WorldModel;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of this process. A rank reads them as it starts, and later follows only one. */
final class SettingValues {
  private final WorldModel worldModel;
  private @Nullable Rank rank;

  /** The value of {@link Setting#STALL_REPORT}, if it was written after the start. */
  private @Nullable String stallReport;

  SettingValues(WorldModel worldModel) {
    this.worldModel = worldModel;
  }

  synchronized void started(Rank started) {
    rank = started;
    applyStallReport();
  }

  synchronized String get(Setting setting) {
    return setting == Setting.STALL_REPORT && stallReport != null
        ? stallReport
        : Settings.value(worldModel.environment().variables(), setting);
  }

  boolean canChange(Setting setting) {
    return setting == Setting.STALL_REPORT || !hasStarted();
  }

  private boolean hasStarted() {
    return worldModel.isInitialized() || worldModel.environment().isFixed();
  }

  /** Takes a value that has been checked, and returns whether it takes effect. */
  synchronized boolean set(Setting setting, String value) {
    if (!hasStarted() && worldModel.environment().set(setting, value)) {
      return true;
    }
    if (setting == Setting.STALL_REPORT) {
      stallReport = Settings.value(Map.of(setting.variable(), value), setting);
      applyStallReport();
    }
    return setting == Setting.STALL_REPORT;
  }

  private void applyStallReport() {
    if (rank != null && stallReport != null) {
      rank.setStallLimit(Duration.ofSeconds(Long.parseLong(stallReport)));
    }
  }
}
