package dev.muster.cli;

import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.os.Invocation;
import dev.muster.settings.Release;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The {@code muster} command. */
@Command(
    name = "muster",
    description = "Runs MPI jobs. To start a program directly, use mpiexec.",
    versionProvider = Muster.Version.class,
    subcommands = {
      RunCommand.class,
      RenderCommand.class,
      SubmitCommand.class,
      StacksCommand.class,
      InfoCommand.class,
      CheckCommand.class,
      BenchCommand.class,
      TuneCommand.class,
      AgentCommand.class,
      RshCommand.class,
      HomeCommand.class
    })
public final class Muster {
  @Mixin HelpOption help = new HelpOption();

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  private Muster() {}

  public static void main(String[] args) {
    CommandLine command =
        new CommandLine(new Muster())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setPosixClusteredShortOptionsAllowed(false)
            .setParameterExceptionHandler((wrong, _) -> usageError(wrong))
            .setExecutionExceptionHandler(Muster::failure);
    for (CommandLine each : command.getSubcommands().values()) {
      // These pass on the options that they do not know.
      each.setUnmatchedOptionsArePositionalParams(
          each.getCommand() instanceof AgentCommand
              || each.getCommand() instanceof RshCommand
              || each.getCommand() instanceof BenchCommand);
    }
    System.exit(command.execute(args));
  }

  private static int usageError(ParameterException wrong) {
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    say(wrong.getMessage() + ". See " + command + " --help.");
    return ExitCode.USAGE;
  }

  private static int failure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    switch (failure) {
      case DiagnosedException known -> say(known.diagnosis().text());
      case KubectlProcess.Failed kubectl -> say(String.valueOf(kubectl.getMessage()));
      case IOException io -> say(io.toString());
      default -> throw failure;
    }
    return ExitCode.USAGE; // mpiexec uses the same code when nothing was started.
  }

  /** This process's environment, read as UTF-8 whatever the locale. */
  static Map<String, String> environment() {
    return Invocation.of(new String[0]).environment();
  }

  /** Prints one line on stderr, whatever the user's text in it holds. */
  static void say(String message) {
    System.err.println("muster: " + message.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " "));
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"muster " + Release.version()};
    }
  }
}
