package dev.muster.launcher.options;

import dev.muster.launcher.protocol.BindTo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a command line asks mpiexec to run.
 *
 * @param environment the variables given to {@code -genv}
 * @param exported the names given to {@code -x} with no value
 * @param label what goes before each line of output
 * @param timeout in seconds
 * @param ignored other launchers' options that have no effect here, as they were written
 * @param warnings what to say of options that are carried out only in part
 */
public record MpiexecOptions(
    List<ProgramOptions> programs,
    HostOptions hosts,
    BootstrapOptions bootstrapOptions,
    Map<String, String> environment,
    Set<String> exported,
    BindOptions binding,
    String label,
    OptionalInt timeout,
    List<String> ignored,
    List<String> warnings)
    implements ParsedCommandLine {

  /**
   * One program, with the options that are its own.
   *
   * @param hosts the text given to {@code -host}
   * @param directory empty if none was given
   * @param environment the variables given to {@code -env}
   */
  public record ProgramOptions(
      OptionalInt ranks,
      Optional<String> hosts,
      String directory,
      Map<String, String> environment,
      VariableFilter variableFilter,
      List<String> command) {}

  /**
   * Where the programs run that name no hosts of their own.
   *
   * @param list the text given to {@code -hosts}
   */
  public record HostOptions(
      Optional<String> list,
      Optional<String> file,
      boolean localOnly,
      OptionalInt ranksPerHost,
      Mapping mapping) {}

  /**
   * The options that bind ranks. {@link BindTo} describes the fields.
   *
   * @param unit empty if no option chooses it
   */
  public record BindOptions(Optional<BindTo.Unit> unit, int count, boolean report) {
    public BindTo orElse(BindTo usual) {
      return new BindTo(unit.orElse(usual.unit()), count, report);
    }
  }

  /**
   * The options that choose and configure the bootstrap.
   *
   * @param bootstrap the name given to {@code -bootstrap}, in lower case
   * @param program what {@code -bootstrap-exec} puts in the place of the bootstrap's own
   * @param programArguments what {@code -bootstrap-exec-args} gives that program
   * @param passwordFile the file given to {@code -pwdfile}
   */
  public record BootstrapOptions(
      Optional<String> bootstrap,
      Optional<String> program,
      List<String> programArguments,
      Optional<String> passwordFile,
      boolean verbose) {}
}
