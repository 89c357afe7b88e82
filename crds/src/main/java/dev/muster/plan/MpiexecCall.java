package dev.muster.plan;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Recognises a command that starts an MPI job, and so is meant to run once and not as each rank. In
 * doubt it takes a command for a rank's.
 */
public final class MpiexecCall {
  /** The launchers of Muster, MPICH, Intel MPI and Open MPI. */
  public static final List<String> PROGRAMS =
      List.of(
          "mpiexec",
          "mpirun",
          "mpiexec.hydra",
          "mpiexec.mpich",
          "mpirun.mpich",
          "mpiexec.openmpi",
          "mpirun.openmpi",
          "orterun",
          "prterun");

  private static final Predicate<String> IS_SHELL =
      Pattern.compile("(^|/)(ba|da|k|z)?sh$").asPredicate();

  /** The words that may stand before a command's program. */
  private static final Pattern PREFIX =
      Pattern.compile(
          "(?s)[A-Za-z_]\\w*=.*|(/usr/bin/)?(env|time)|exec|nohup|if|then|elif|else|while|until|do|[{!]");

  /** With one of these first, a launcher starts nothing on other hosts. */
  private static final Pattern STAYS_HERE = Pattern.compile("--?(V|version|info|h|help|localonly)");

  /** A script that reads one of these was written to run as a rank. */
  private static final Pattern RANK_VARIABLE =
      Pattern.compile("\\$\\{?(PMIX?_|OMPI_COMM_WORLD_|LOCAL_|MPI_LOCAL)?RANK");

  private MpiexecCall() {}

  /** Whether a word names a launcher, by any path. */
  public static boolean isProgram(String word) {
    return PROGRAMS.contains(word.substring(word.lastIndexOf('/') + 1));
  }

  /** Whether a command is a launcher, or a shell with {@code -c} whose script calls one. */
  static boolean isIn(List<String> command) {
    if (command.isEmpty() || !IS_SHELL.test(command.getFirst())) {
      return (!command.isEmpty() && isProgram(command.getFirst())) || startsJob(command);
    }
    if (command.size() < 3 || !command.get(1).startsWith("-")) {
      return false; // The shell reads a file, and the other words are that script's.
    }
    return command.stream()
        .dropWhile(word -> !word.matches("-[a-z]*c[a-z]*"))
        .filter(word -> !word.startsWith("-"))
        .limit(1)
        .filter(script -> !RANK_VARIABLE.matcher(script).find())
        .flatMap(script -> ShellScript.commands(script).stream())
        .anyMatch(MpiexecCall::startsJob);
  }

  private static boolean startsJob(List<String> command) {
    List<String> words = command.stream().dropWhile(PREFIX.asMatchPredicate()).toList();
    return words.size() > 1
        && isProgram(words.getFirst())
        && !STAYS_HERE.matcher(words.get(1)).matches();
  }
}
