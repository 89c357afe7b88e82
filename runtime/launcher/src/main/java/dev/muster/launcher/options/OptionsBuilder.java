package dev.muster.launcher.options;

import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.protocol.Limits;
import dev.muster.settings.Setting;
import dev.muster.settings.SpawnRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;

/** Applies options one by one, and builds the {@link MpiexecOptions} that they add up to. */
final class OptionsBuilder {
  /** The options of one program. */
  private static final class PendingProgram {
    OptionalInt ranks = OptionalInt.empty();
    Optional<String> hosts = Optional.empty();
    Optional<String> directory = Optional.empty();
    Optional<VariableFilter> variableFilter = Optional.empty();
    final Map<String, String> environment = new LinkedHashMap<>();
    List<String> command = List.of();

    boolean isUntouched() {
      return ranks.isEmpty()
          && hosts.isEmpty()
          && directory.isEmpty()
          && variableFilter.isEmpty()
          && environment.isEmpty();
    }
  }

  private final List<PendingProgram> programs = new ArrayList<>();
  private PendingProgram current = new PendingProgram();

  private final Map<String, String> environment = new LinkedHashMap<>();
  private final Set<String> exported = new LinkedHashSet<>();
  private final List<String> ignored = new ArrayList<>();
  private VariableFilter variableFilter = VariableFilter.ALL;
  private Optional<String> directory = Optional.empty();
  private Optional<String> hosts = Optional.empty();
  private Optional<String> hostfile = Optional.empty();
  private OptionalInt ranksPerHost = OptionalInt.empty();
  private boolean localOnly;
  private final PlacementPolicies policies = new PlacementPolicies();
  private Optional<String> defaultHostfile = Optional.empty();
  private Optional<String> prefix = Optional.empty();
  private String label = "";
  private OptionalInt timeout = OptionalInt.empty();
  private Optional<String> bootstrap = Optional.empty();
  private Optional<String> bootstrapProgram = Optional.empty();
  private List<String> bootstrapArguments = List.of();
  private Optional<String> passwordFile = Optional.empty();
  private boolean verbose;
  private final Map<String, String> mpiexecEnvironment;

  OptionsBuilder(Map<String, String> mpiexecEnvironment) {
    this.mpiexecEnvironment = mpiexecEnvironment;
  }

  /** Applies one option, and takes its values from the reader. */
  void applyOption(Flag flag, String option, ArgumentReader reader) {
    switch (flag) {
      case RANKS -> current.ranks = OptionalInt.of(reader.takeNumber(option, 1, Limits.RANKS));
      case RANKS_PER_HOST -> ranksPerHost = slots(option, reader);
      case ONE_PER_HOST -> ranksPerHost = OptionalInt.of(1);
      case CYCLIC, BY_SLOT, MAP_BY, RANK_BY, OVERSUBSCRIBE, NO_OVERSUBSCRIBE, NO_LOCAL ->
          policies.apply(flag, option, reader);
      case BIND_TO, BIND_TO_CORE, BIND_TO_NONE, CPUS_PER_RANK, HARDWARE_THREADS, REPORT_BINDINGS ->
          policies.apply(flag, option, reader);
      case HOSTS -> hosts = requireSameValue(hosts, hostList(option, reader), option, reader);
      case HOST -> {
        String more = reader.takeValue(option, "a list of hosts");
        current.hosts =
            Optional.of(current.hosts.isPresent() ? current.hosts.get() + "," + more : more);
      }
      case HOSTFILE ->
          hostfile =
              requireSameValue(hostfile, reader.takeValue(option, "a hostfile"), option, reader);
      case DEFAULT_HOSTFILE ->
          defaultHostfile = Optional.of(reader.takeValue(option, "a hostfile"));
      case LOCAL_ONLY -> {
        localOnly = true;
        if (reader.atNumber()) {
          applyOption(Flag.RANKS, option, reader);
        }
      }
      case DIRECTORY -> current.directory = Optional.of(reader.takeValue(option, "a directory"));
      case GLOBAL_DIRECTORY -> directory = Optional.of(reader.takeValue(option, "a directory"));
      case GLOBAL_VARIABLE -> reader.takeVariable(option, environment);
      case GLOBAL_ALL -> variableFilter = VariableFilter.ALL;
      case GLOBAL_NONE -> variableFilter = VariableFilter.NONE;
      case GLOBAL_LIST -> variableFilter = new VariableFilter(true, names(option, reader));
      case GLOBAL_EXCLUDE -> variableFilter = new VariableFilter(false, names(option, reader));
      case VARIABLE -> reader.takeVariable(option, current.environment);
      case ALL -> current.variableFilter = Optional.of(VariableFilter.ALL);
      case NONE -> current.variableFilter = Optional.of(VariableFilter.NONE);
      case LIST ->
          current.variableFilter = Optional.of(new VariableFilter(true, names(option, reader)));
      case EXCLUDE ->
          current.variableFilter = Optional.of(new VariableFilter(false, names(option, reader)));
      case EXPORT -> export(option, reader);
      case PREFIX -> prefix = Optional.of(reader.takeValue(option, "a directory"));
      case DISPLAY, OUTPUT -> {
        String value = reader.takeValue(option, "a list between commas");
        for (String item : value.toLowerCase(Locale.ROOT).split(",", -1)) {
          Flag meant =
              switch (item) {
                case "map", "allocation" -> Flag.VERBOSE;
                case "bind", "bindings" -> Flag.REPORT_BINDINGS;
                case "tag", "rank", "tag-detailed", "tag-fullname" -> Flag.PREPEND_RANK;
                default -> throw OtherMpiFlags.unsupported(option + " " + item, reader);
              };
          applyOption(meant, option, reader);
        }
      }
      case STDIN -> {
        String ranks = reader.takeValue(option, "a rank");
        if (!ranks.equals("0")) {
          throw reader.usageError(
              "This mpiexec does not support " + option + " " + ranks + ".",
              "Stdin goes to rank 0. For no input, add </dev/null to the command.");
        }
      }
      case IFACE ->
          environment.put(Setting.IFACE.variable(), reader.takeValue(option, "an interface"));
      case LIBMPI -> environment.put(Setting.LIBMPI.variable(), "1");
      case INITIAL_ERRHANDLER ->
          environment.put(
              Setting.INITIAL_ERRHANDLER.variable(), reader.takeValue(option, "a name"));
      case MEMORY_ALLOC_KINDS ->
          environment.put(
              Setting.MEMORY_ALLOC_KINDS.variable(), reader.takeValue(option, "a list"));
      case UNIVERSE_SIZE ->
          environment.put(SpawnRequest.UNIVERSE_VARIABLE, reader.takeValue(option, "a number"));
      case PREPEND_RANK -> label = "[%r] ";
      case PREPEND_PATTERN -> label = reader.takeValue(option, "a pattern");
      case TIMEOUT ->
          timeout = OptionalInt.of(reader.takeNumber(option, 0, OptionDefaults.MAX_TIMEOUT));
      case BOOTSTRAP ->
          bootstrap = Optional.of(reader.takeValue(option, "a name").toLowerCase(Locale.ROOT));
      case BOOTSTRAP_PROGRAM ->
          bootstrapProgram = Optional.of(reader.takeValue(option, "a program"));
      case BOOTSTRAP_ARGUMENTS ->
          bootstrapArguments = List.of(reader.takeValue(option, "arguments").strip().split("\\s+"));
      case PASSWORD_FILE -> passwordFile = Optional.of(reader.takeValue(option, "a file"));
      case VERBOSE -> verbose = true;
      case CONFIG_FILE, COMMAND_LENGTH, HELP, VERSION, MCA, PMIX_MCA, PRTE_MCA, TUNE ->
          throw new IllegalArgumentException(flag + " is no choice");
    }
  }

  /** Applies {@code -x}. After the first program it is that program's own, as under Open MPI. */
  private void export(String option, ArgumentReader reader) {
    if (reader.peek().contains("=")) {
      reader.takeVariable(option, programs.isEmpty() ? environment : current.environment);
      return;
    }
    String name = reader.takeValue(option, "a variable's name");
    if (name.endsWith("*")) {
      String start = name.substring(0, name.length() - 1);
      mpiexecEnvironment.keySet().stream()
          .filter(each -> each.startsWith(start))
          .forEach(exported::add);
    } else {
      exported.add(name);
    }
  }

  /** Puts a directory before those that the ranks would have in a search path. */
  private void prepend(String variable, String directory) {
    String rest = environment.getOrDefault(variable, mpiexecEnvironment.getOrDefault(variable, ""));
    environment.put(variable, rest.isEmpty() ? directory : directory + ":" + rest);
  }

  void ignore(String option) {
    ignored.add(option);
  }

  /** Ends the options of one program, and gives it its command. */
  void endProgram(List<String> command, ArgumentReader reader) {
    if (programs.size() == Limits.PROGRAMS) {
      throw reader.usageError("There are more than " + Limits.PROGRAMS + " programs.", "");
    }
    current.command = command;
    programs.add(current);
    current = new PendingProgram();
  }

  boolean hasProgram() {
    return !programs.isEmpty();
  }

  void requireNoPendingOptions(ArgumentReader reader) {
    if (!current.isUntouched()) {
      throw reader.usageError(
          "The options for program " + (programs.size() + 1) + " are followed by no program.",
          "To pass \":\" as an argument, put -- before the program.");
    }
  }

  MpiexecOptions build(ArgumentReader reader) {
    requireNoPendingOptions(reader);
    if (hosts.isPresent() && hostfile.isPresent()) {
      throw reader.usageError("Both -hosts and -f name hosts.", "Give only one of them.");
    }
    if (prefix.isPresent()) {
      prepend("PATH", prefix.get() + "/bin");
      prepend("LD_LIBRARY_PATH", prefix.get() + "/lib");
    }
    String usual = directory.orElse(programs.getFirst().directory.orElse(""));
    List<ProgramOptions> built = new ArrayList<>();
    for (PendingProgram program : programs) {
      built.add(
          new ProgramOptions(
              program.ranks,
              program.hosts,
              program.directory.orElse(usual),
              program.environment,
              program.variableFilter.orElse(variableFilter),
              program.command));
    }
    return new MpiexecOptions(
        built,
        new MpiexecOptions.HostOptions(
            hosts,
            hostfile.or(() -> defaultHostfile),
            localOnly,
            ranksPerHost.isPresent() ? ranksPerHost : policies.ranksPerHost(),
            policies.mapping()),
        new MpiexecOptions.BootstrapOptions(
            localOnly ? Optional.of("local") : bootstrap,
            bootstrapProgram,
            bootstrapArguments,
            passwordFile,
            verbose),
        environment,
        exported,
        policies.binding(),
        label,
        timeout,
        ignored,
        policies.warnings());
  }

  private static Optional<String> requireSameValue(
      Optional<String> earlier, String value, String option, ArgumentReader reader) {
    if (earlier.isPresent() && !earlier.get().equals(value)) {
      throw reader.usageError(
          "A job has only one " + option + ".", "Give one program its own hosts with -host.");
    }
    return Optional.of(value);
  }

  private static OptionalInt slots(String option, ArgumentReader reader) {
    return OptionalInt.of(reader.takeNumber(option, 1, Limits.RANKS_PER_HOST));
  }

  /** Reads {@code a:3,b:2}, or {@code 2 a 3 b 2} as Intel MPI on Windows has it. */
  private static String hostList(String option, ArgumentReader reader) {
    if (!reader.atNumber()) {
      return reader.takeValue(option, "a list of hosts");
    }
    int count = reader.takeNumber(option, 1, Limits.RANKS);
    StringJoiner list = new StringJoiner(",");
    for (int i = 0; i < count; i++) {
      String expected = "as many hosts after its " + count;
      String host = reader.takeValue(option, expected);
      if (host.startsWith("-") || host.contains("/")) {
        throw reader.badValue(option, expected, host);
      }
      list.add(reader.atNumber() ? host + ":" + slots(option, reader).orElseThrow() : host);
    }
    return list.toString();
  }

  private static Set<String> names(String option, ArgumentReader reader) {
    return Set.copyOf(
        List.of(reader.takeValue(option, "names between commas").strip().split("[ ,]+")));
  }
}
