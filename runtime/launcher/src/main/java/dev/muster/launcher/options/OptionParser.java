package dev.muster.launcher.options;

import static dev.muster.launcher.hosts.TextFile.quote;
import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads mpiexec's arguments: blocks between lone colons, each of options and then a command. All
 * that follows {@code --} is one command.
 */
public final class OptionParser {
  private static final Map<String, Flag> FLAGS = new LinkedHashMap<>();

  /** What word processors and web pages turn a dash into. */
  private static final String TYPOGRAPHIC_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212";

  static {
    for (Flag flag : Flag.values()) {
      for (String name : flag.names()) {
        FLAGS.put(name, flag);
      }
    }
  }

  private final OptionsBuilder builder;
  private final Map<String, String> environment;
  private final boolean inJob;
  private Optional<String> configFile = Optional.empty();
  private Optional<String> textToPrint = Optional.empty();

  private OptionParser(Map<String, String> environment) {
    this.environment = environment;
    builder = new OptionsBuilder(environment);
    inJob = !Settings.value(environment, Setting.SECRET_FILE).isEmpty();
  }

  /**
   * Reads a command line, and the config file that it names.
   *
   * @param environment that of mpiexec
   * @throws DiagnosedException naming the first argument that is wrong
   */
  public static ParsedCommandLine parse(List<String> arguments, Map<String, String> environment) {
    return new OptionParser(environment).parseAll(new ArgumentReader(arguments, ""));
  }

  private ParsedCommandLine parseAll(ArgumentReader line) {
    if (inJob) {
      // Only there does this mpiexec take the place of Open MPI's, whose variables these are.
      McaParameters.inEnvironment(environment).forEach(this::parseBlocks);
    }
    parseBlocks(line);
    if (configFile.isPresent() && textToPrint.isEmpty()) {
      String file = configFile.get();
      if (builder.hasProgram()) {
        throw line.usageError(
            "Both the command line and " + file + " name programs.", "Put them all in the file.");
      }
      ConfigFile.split(file, ConfigFile.FILE.read(file), this::parseBlocks);
    }
    if (textToPrint.isPresent()) {
      return new ParsedCommandLine.PrintText(textToPrint.get());
    }
    if (!builder.hasProgram()) {
      throw line.usageError(
          configFile.isPresent()
              ? configFile.get() + " names no program."
              : "No program was given.",
          "See mpiexec --help.");
    }
    return builder.build(line);
  }

  private void parseBlocks(ArgumentReader reader) {
    while (!reader.isEmpty() && textToPrint.isEmpty()) {
      String word = reader.peek();
      if (word.equals("--")) {
        reader.take();
        parseCommand(reader, false);
      } else if (word.equals(":")) {
        reader.take();
        builder.requireNoPendingOptions(reader);
      } else if (word.startsWith("-")) {
        parseOption(reader);
      } else if (!word.isEmpty() && TYPOGRAPHIC_DASHES.indexOf(word.charAt(0)) >= 0) {
        throw reader.usageError(
            quote(word) + " begins with a typographic dash.", "Type the dash again, as \"-\".");
      } else {
        parseCommand(reader, true);
      }
    }
  }

  private void parseCommand(ArgumentReader reader, boolean endsAtColon) {
    List<String> command = new ArrayList<>();
    while (!reader.isEmpty() && !(endsAtColon && reader.peek().equals(":"))) {
      command.add(reader.take());
    }
    if (command.isEmpty() || command.getFirst().isEmpty()) {
      throw reader.usageError("No program was given.", "See mpiexec --help.");
    }
    builder.endProgram(command, reader);
  }

  private void parseCountedCommand(String option, ArgumentReader reader) {
    int count = reader.takeNumber(option, 1, Math.max(1, reader.size() - 1));
    List<String> command =
        new ArrayList<>(List.of(reader.takeValue(option, "a program after its number")));
    while (command.size() < count) {
      command.add(reader.take());
    }
    builder.endProgram(command, reader);
  }

  private void parseOption(ArgumentReader reader) {
    String word = reader.take();
    int equals = word.indexOf('=');
    String option = equals < 0 ? word : word.substring(0, equals);
    int after = reader.size();
    if (equals >= 0) {
      reader.putBack(word.substring(equals + 1));
    }
    String name = option.substring(option.startsWith("--") ? 2 : 1);
    Flag flag = FLAGS.get(name);
    if (flag == null) {
      otherMpiOption(option, name, reader);
    } else {
      apply(flag, option, name, reader);
    }
    if (reader.size() > after) {
      throw reader.usageError(option + " takes no value.", "");
    }
  }

  private void apply(Flag flag, String option, String name, ArgumentReader reader) {
    switch (flag) {
      case HELP -> textToPrint = Optional.of(HelpText.TEXT);
      case VERSION -> textToPrint = Optional.of(VersionText.of(environment, inJob));
      case CONFIG_FILE -> {
        if (configFile.isPresent()) {
          throw reader.usageError("A job has only one " + option + ".", "");
        }
        configFile = Optional.of(reader.takeValue(option, "a file"));
      }
      case COMMAND_LENGTH -> parseCountedCommand(option, reader);
      case MCA, PMIX_MCA, PRTE_MCA -> mcaParameter(option, name, reader);
      case TUNE -> {
        for (String file : reader.takeValue(option, "a file").split(",", -1)) {
          ConfigFile.split(
              file,
              ConfigFile.FILE.read(file),
              line -> parseBlocks(McaParameters.inTuneFile(line)));
        }
      }
      default -> builder.applyOption(flag, option, reader);
    }
  }

  private void mcaParameter(String option, String flag, ArgumentReader reader) {
    if (reader.size() < 2) {
      throw reader.usageError(option + " needs two values.", "");
    }
    String name = reader.take();
    String value = reader.take();
    List<String> options =
        McaParameters.toOptions(requireNonNull(FLAGS.get(flag)), name, value, reader);
    if (options.isEmpty()) {
      builder.ignore(option + " " + name + " " + value);
    }
    parseBlocks(reader.with(options));
  }

  private void otherMpiOption(String option, String name, ArgumentReader reader) {
    Integer values = OtherMpiFlags.IGNORED.get(name);
    if (values != null) {
      StringBuilder written = new StringBuilder(option);
      for (int i = 0; i < values; i++) {
        written.append(' ').append(reader.takeValue(option, "a value"));
      }
      builder.ignore(written.toString());
      return;
    }
    String remedy = OtherMpiFlags.REFUSED.get(name);
    if (remedy != null) {
      throw reader.usageError("This mpiexec does not support " + option + ".", remedy);
    }
    List<String> known = new ArrayList<>(FLAGS.keySet());
    known.addAll(OtherMpiFlags.IGNORED.keySet());
    String dashes = option.substring(0, option.length() - name.length());
    throw reader.usageError(
        "There is no option " + (option.length() > 80 ? quote(option) : option) + ".",
        "The nearest is " + dashes + NearestName.find(name, known) + ". See mpiexec --help.");
  }
}
