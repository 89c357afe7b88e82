package dev.muster.launcher;

import dev.muster.launcher.options.Inheritance;
import dev.muster.launcher.options.Options;
import dev.muster.launcher.options.Options.Block;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which variables ranks are sent. From the weakest: the agent's own, mpiexec's, {@code -genv} and
 * {@code -env}.
 */
final class JobVariables {
  /** Any login has these, so ranks on this host have them even under {@code -genvnone}. */
  private static final Set<String> OF_ANY_LOGIN =
      Set.of("PATH", "HOME", "USER", "LOGNAME", "SHELL");

  private final Options options;
  private final Map<String, String> own;
  private final boolean onlyByName;
  private final Predicate<String> isOfThisHost;
  private final Set<String> alwaysSent = new HashSet<>();
  private final Map<String, String> common = new LinkedHashMap<>();
  private final Map<String, String> disputed = new LinkedHashMap<>();

  /**
   * Sorts the variables.
   *
   * @param own mpiexec's
   * @param onlyByName whether they are sent only if they are settings, or an option names them
   * @param isOfThisHost tells those that another host's ranks must not get
   */
  JobVariables(
      Options options,
      Map<String, String> own,
      boolean onlyByName,
      Predicate<String> isOfThisHost) {
    this.options = options;
    this.own = own;
    this.onlyByName = onlyByName;
    this.isOfThisHost = isOfThisHost;
    alwaysSent.addAll(options.exported());
    for (Setting setting : Setting.values()) {
      alwaysSent.add(setting.variable());
    }
    for (Map.Entry<String, String> variable : own.entrySet()) {
      int takers = 0;
      for (Block block : options.blocks()) {
        takers += isSent(variable.getKey(), block.inheritance()) ? 1 : 0;
      }
      if (takers > 0) {
        (takers == options.blocks().size() ? common : disputed)
            .put(variable.getKey(), variable.getValue());
      }
    }
    Map<String, String> given = given(options);
    common.putAll(given);
    disputed.keySet().removeAll(given.keySet());
  }

  /** What the options set for every rank. With one program, {@code -env} does that too. */
  static Map<String, String> given(Options options) {
    Map<String, String> given = new LinkedHashMap<>(options.environment());
    if (options.blocks().size() == 1) {
      given.putAll(options.blocks().getFirst().environment());
    }
    return given;
  }

  /** What every rank is sent. */
  Map<String, String> common() {
    return common;
  }

  /** What one program's ranks are sent on top of that. */
  Map<String, String> of(Block block) {
    Map<String, String> variables = new LinkedHashMap<>();
    if (options.blocks().size() > 1) {
      for (Map.Entry<String, String> variable : disputed.entrySet()) {
        if (isSent(variable.getKey(), block.inheritance())) {
          variables.put(variable.getKey(), variable.getValue());
        }
      }
      variables.putAll(block.environment());
    }
    return variables;
  }

  /** What an agent on this host starts from, as one on another host starts from its login. */
  Map<String, String> login() {
    Map<String, String> login = new LinkedHashMap<>();
    for (Map.Entry<String, String> variable : own.entrySet()) {
      if (isOfThisHost.test(variable.getKey()) || OF_ANY_LOGIN.contains(variable.getKey())) {
        login.put(variable.getKey(), variable.getValue());
      }
    }
    return login;
  }

  private boolean isSent(String name, Inheritance inheritance) {
    return alwaysSent.contains(name)
        || inheritance.lists(name)
        || (inheritance.passes(name) && OtherMpiVariables.isMapped(name))
        || (!onlyByName && inheritance.passes(name) && !isOfThisHost.test(name));
  }
}
