package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.settings.Setting;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The variables with which this process starts its rank. Until then, a tool may change settings.
 */
public final class ProcessEnvironment {
  private Map<String, String> variables;
  private @Nullable Map<String, String> ofRank;

  public ProcessEnvironment(Map<String, String> variables) {
    this.variables = variables;
  }

  /** The process's variables, with the settings that have been changed. */
  public synchronized Map<String, String> variables() {
    return variables;
  }

  /** Whether a rank has started with them. */
  public synchronized boolean isFixed() {
    return ofRank != null;
  }

  /** Changes a setting, and returns whether that is in time for the rank's start. */
  public synchronized boolean set(Setting setting, String value) {
    if (ofRank == null) {
      variables = new HashMap<>(variables);
      variables.put(setting.variable(), value);
    }
    return ofRank == null;
  }

  /**
   * Fixes the settings, and returns the variables for the rank. A child process that is not the
   * rank gets none of the launcher's: see {@link RankClaim}.
   */
  public synchronized Map<String, String> forRank() {
    try {
      if (ofRank == null) {
        ofRank = RankClaim.claim(variables);
      }
      return ofRank;
    } catch (DiagnosedException noLauncherToTell) {
      throw new CallException(ErrorClass.OTHER, noLauncherToTell.diagnosis().text());
    }
  }
}
