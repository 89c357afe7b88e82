package dev.muster.launcher.plan;

import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.options.VariableFilter;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the variables that are sent to ranks. In rising order of precedence, a rank has those of
 * its agent, of mpiexec, of {@code -genv} and of {@code -env}.
 */
final class RankEnvironment {
  /**
   * The operator sets this variable in the launcher of a Kubeflow job on Open MPI, whose own mpirun
   * would pass on only the variables that the user names.
   */
  static final String ONLY_NAMED = "MUSTER_ONLY_NAMED_VARIABLES";

  /** Any login has these, so ranks on this host have them even under {@code -genvnone}. */
  private static final Set<String> LOGIN_VARIABLES =
      Set.of("PATH", "HOME", "USER", "LOGNAME", "SHELL");

  private final MpiexecOptions options;
  private final Map<String, String> mpiexecEnvironment;
  private final boolean onlyByName;
  private final Predicate<String> isHostSpecific;
  private final Set<String> alwaysSent = new HashSet<>();
  private final Set<String> unsent = new HashSet<>();
  private final Map<String, String> common = new LinkedHashMap<>();
  private final Map<String, String> forSomePrograms = new LinkedHashMap<>();

  /**
   * Sorts the variables.
   *
   * @param onlyByName whether mpiexec's variables are sent only if they are settings, or an option
   *     names them
   * @param isHostSpecific tells those that another host's ranks must not get
   */
  RankEnvironment(
      MpiexecOptions options,
      Map<String, String> mpiexecEnvironment,
      boolean onlyByName,
      Predicate<String> isHostSpecific) {
    this.options = options;
    this.mpiexecEnvironment = mpiexecEnvironment;
    this.onlyByName = onlyByName;
    this.isHostSpecific = isHostSpecific;
    alwaysSent.addAll(options.exported());
    for (String name :
        Settings.value(mpiexecEnvironment, Setting.UNSENT_VARIABLES).split(",", -1)) {
      unsent.add(name.strip());
    }
    unsent.removeAll(options.exported());
    for (Setting setting : Setting.values()) {
      alwaysSent.add(setting.variable());
    }
    for (Map.Entry<String, String> variable : mpiexecEnvironment.entrySet()) {
      int receivers = 0;
      for (ProgramOptions program : options.programs()) {
        receivers += isSent(variable.getKey(), program.variableFilter()) ? 1 : 0;
      }
      if (receivers > 0) {
        (receivers == options.programs().size() ? common : forSomePrograms)
            .put(variable.getKey(), variable.getValue());
      }
    }
    Map<String, String> given = setByOptions(options);
    common.putAll(given);
    forSomePrograms.keySet().removeAll(given.keySet());
  }

  /** What the options set for every rank. With one program, {@code -env} does that too. */
  static Map<String, String> setByOptions(MpiexecOptions options) {
    Map<String, String> given = new LinkedHashMap<>(options.environment());
    if (options.programs().size() == 1) {
      given.putAll(options.programs().getFirst().environment());
    }
    return given;
  }

  /** What every rank is sent. */
  Map<String, String> common() {
    return common;
  }

  /** What one program's ranks are sent on top of that. */
  Map<String, String> of(ProgramOptions program) {
    Map<String, String> variables = new LinkedHashMap<>();
    if (options.programs().size() > 1) {
      for (Map.Entry<String, String> variable : forSomePrograms.entrySet()) {
        if (isSent(variable.getKey(), program.variableFilter())) {
          variables.put(variable.getKey(), variable.getValue());
        }
      }
      variables.putAll(program.environment());
    }
    return variables;
  }

  /**
   * The environment of an agent that is a thread of mpiexec. It resembles what an agent on another
   * host gets from its login.
   */
  Map<String, String> localAgentEnvironment() {
    Map<String, String> login = new LinkedHashMap<>();
    for (Map.Entry<String, String> variable : mpiexecEnvironment.entrySet()) {
      if (isHostSpecific.test(variable.getKey()) || LOGIN_VARIABLES.contains(variable.getKey())) {
        login.put(variable.getKey(), variable.getValue());
      }
    }
    return login;
  }

  private boolean isSent(String name, VariableFilter variableFilter) {
    if (unsent.contains(name)) {
      return variableFilter.lists(name);
    }
    return alwaysSent.contains(name)
        || variableFilter.lists(name)
        || (variableFilter.passes(name) && OtherMpiVariables.isMapped(name))
        || (variableFilter.passes(name)
            && (name.startsWith("OMPI_MCA_") || name.startsWith("PMIX_MCA_")))
        || (!onlyByName && variableFilter.passes(name) && !isHostSpecific.test(name));
  }
}
