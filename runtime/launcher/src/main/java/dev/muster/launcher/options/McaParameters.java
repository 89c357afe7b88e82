package dev.muster.launcher.options;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Translates Open MPI's MCA parameters into options. A parameter of its library becomes a variable
 * of the ranks. One of its launcher becomes the option that it stands for, or is ignored if it only
 * concerns that launcher's daemons.
 */
final class McaParameters {
  private static final String ENV_LIST = "mca_base_env_list";
  private static final Map<String, String> WITH_VALUE =
      Map.ofEntries(
          entry("rmaps_base_mapping_policy", "--map-by"),
          entry("rmaps_default_mapping_policy", "--map-by"),
          entry("rmaps_base_ranking_policy", "--rank-by"),
          entry("rmaps_default_ranking_policy", "--rank-by"),
          entry("hwloc_base_binding_policy", "--bind-to"),
          entry("hwloc_default_binding_policy", "--bind-to"));
  private static final Map<String, String> SWITCHES =
      Map.ofEntries(
          entry("rmaps_base_oversubscribe", "--oversubscribe"),
          entry("rmaps_base_no_oversubscribe", "--nooversubscribe"),
          entry("rmaps_base_no_schedule_local", "--nolocal"),
          entry("hwloc_base_use_hwthreads_as_cpus", "--use-hwthread-cpus"),
          entry("hwloc_base_report_bindings", "--report-bindings"),
          entry("orte_tag_output", "--tag-output"));
  private static final Pattern OFF = Pattern.compile("(?i)0|f|false|no|disabled?");
  private static final Pattern OF_THE_LAUNCHER =
      Pattern.compile(
          "(plm|oob|ras|routed|grpcomm|odls|iof|errmgr|ess|state|regx|rtc|orte|prte|rmaps|hwloc)"
              + "(_.*)?");
  private static final Pattern CHANGES_THE_JOB =
      Pattern.compile(
          "(rmaps|hwloc_base|hwloc_default)_(?!.*verbose).*"
              + "|(orte|prte)_(rankfile|(fork|exec|launch)_agent|output_filename|enable_recovery)");

  private McaParameters() {}

  /**
   * Returns the options that one parameter stands for. There are none if it has no effect here.
   *
   * @param flag the option that gave it, which says whose parameter it is
   */
  static List<String> toOptions(Flag flag, String name, String value, ArgumentReader reader) {
    if (!name.matches("\\w+")) {
      throw reader.badValue("--mca", "a parameter's name", name);
    }
    if (flag == Flag.PMIX_MCA) {
      return List.of("-genv", "PMIX_MCA_" + name, value);
    }
    Optional<List<String>> known = equivalent(name, value);
    if (known.isPresent()) {
      return known.get();
    }
    if (name.matches("(orte|prte)_default_hostfile")) {
      return List.of("--default-hostfile", value);
    }
    if (CHANGES_THE_JOB.matcher(name).matches()
        || (name.endsWith("_abort_on_non_zero_status") && OFF.matcher(value).matches())) {
      throw OtherMpiFlags.unsupported("the MCA parameter " + name, reader);
    }
    return flag == Flag.PRTE_MCA || OF_THE_LAUNCHER.matcher(name).matches()
        ? List.of()
        : List.of("-genv", "OMPI_MCA_" + name, value);
  }

  /** Returns the options that the variables for Open MPI's launcher stand for. */
  static List<ArgumentReader> inEnvironment(Map<String, String> environment) {
    List<ArgumentReader> options = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String name = variable.getKey();
      if ((name.startsWith("OMPI_MCA_") || name.startsWith("PRTE_MCA_"))
          && !variable.getValue().isBlank()) {
        equivalent(name.substring("OMPI_MCA_".length()), variable.getValue().strip())
            .ifPresent(words -> options.add(new ArgumentReader(words, name + ": ")));
      }
    }
    return options;
  }

  /**
   * Returns the options of a line of a {@code --tune} file. It holds {@code -x} and {@code --mca}
   * options, or one {@code NAME = VALUE}.
   */
  static ArgumentReader inTuneFile(ArgumentReader line) {
    List<String> words = new ArrayList<>();
    boolean assignment = !line.peek().startsWith("-");
    while (!line.isEmpty()) {
      String word = line.take();
      words.add(word);
      int values = assignment ? 0 : word.equals("-x") ? 1 : 2;
      if (values == 2 && !word.matches("--?(g|o|prte|pmix)?mca")) {
        throw line.badValue("A --tune file", "-x, --mca or NAME = VALUE", word);
      }
      for (int i = 0; i < values; i++) {
        words.add(line.takeValue(word, values == 1 ? "a variable" : "two values"));
      }
    }
    if (!assignment) {
      return line.with(words);
    }
    String text = String.join(" ", words);
    int equals = text.indexOf('=');
    if (equals < 0) {
      throw line.badValue("A --tune file", "-x, --mca or NAME = VALUE", text);
    }
    return line.with(
        List.of("--mca", text.substring(0, equals).strip(), text.substring(equals + 1).strip()));
  }

  private static Optional<List<String>> equivalent(String name, String value) {
    if (name.equals(ENV_LIST)) {
      List<String> words = new ArrayList<>();
      for (String variable : value.split(";", -1)) {
        words.addAll(variable.isEmpty() ? List.of() : List.of("-x", variable));
      }
      return Optional.of(words);
    }
    return Optional.ofNullable(WITH_VALUE.get(name))
        .map(option -> List.of(option, value))
        .or(
            () ->
                Optional.ofNullable(SWITCHES.get(name))
                    .map(option -> OFF.matcher(value).matches() ? List.of() : List.of(option)));
  }
}
