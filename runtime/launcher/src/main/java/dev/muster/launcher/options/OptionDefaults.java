package dev.muster.launcher.options;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.Limits;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The settings that stand in for options which were not given.
 *
 * @param timeout in seconds; 0 for none
 */
public record OptionDefaults(OptionalInt ranksPerHost, BindTo bindTo, int timeout) {
  static final int MAX_TIMEOUT = 999_999_999;

  /**
   * Reads them from an environment.
   *
   * @throws DiagnosedException naming the first variable whose value is wrong
   */
  public static OptionDefaults from(Map<String, String> environment) {
    try {
      return new OptionDefaults(
          ranksPerHost(Settings.value(environment, Setting.PPN)),
          bindTo(Settings.value(environment, Setting.BIND_TO)),
          number(Setting.TIMEOUT, Settings.value(environment, Setting.TIMEOUT), 0, MAX_TIMEOUT));
    } catch (DiagnosedException wrong) {
      throw new DiagnosedException(OtherMpiVariables.explain(wrong.diagnosis(), environment));
    }
  }

  private static OptionalInt ranksPerHost(String value) {
    if (value.isEmpty()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        value.equalsIgnoreCase("all")
            ? Runtime.getRuntime().availableProcessors()
            : number(Setting.PPN, value, 1, Limits.RANKS_PER_HOST));
  }

  private static BindTo bindTo(String value) {
    for (BindTo bindTo : List.of(BindTo.AUTO, BindTo.CORE, BindTo.NONE)) {
      if (bindTo.unit().name().equalsIgnoreCase(value)) {
        return bindTo;
      }
    }
    throw Settings.wrong(Setting.BIND_TO, value, "auto, core or none");
  }

  private static int number(Setting setting, String value, int least, int most) {
    int number = ArgumentReader.parseNumber(value);
    if (number < least || number > most) {
      throw Settings.wrong(setting, value, "a whole number from " + least + " to " + most);
    }
    return number;
  }
}
