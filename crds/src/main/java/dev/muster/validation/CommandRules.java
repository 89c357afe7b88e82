package dev.muster.validation;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.WorkerGroup;
import dev.muster.plan.MpiexecCall;
import dev.muster.plan.Role;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules by which a job has something to run, and no command that would be dropped. */
final class CommandRules {
  private static final String LAUNCHER_HAS_ONE =
      "(has(self.launcherTemplate) && has(self.launcherTemplate.spec) && has(self.launcherTemplate.spec.containers)"
          + " && self.launcherTemplate.spec.containers.exists(c, c.name == 'launcher' && has(c.command) && size(c.command) > 0))";

  /** The API server would find a regular expression too costly, on a string of any length. */
  private static final String IS_MPIEXEC =
      MpiexecCall.PROGRAMS.stream()
          .map(
              name ->
                  "self.command[0] == '%s' || self.command[0].endsWith('/%1$s')".formatted(name))
          .collect(joining(" || ", "(has(self.command) && size(self.command) > 0 && (", "))"));

  private CommandRules() {}

  static Stream<SpecRule<WorkerGroup>> ofGroup() {
    return Stream.of(
        startsWithProgram(WorkerGroup::command),
        new SpecRule<>(
            ".command",
            "is what each rank runs: leave out mpirun or mpiexec and its options",
            "!" + IS_MPIEXEC,
            group -> !isMpiexec(group.command())));
  }

  static Stream<SpecRule<MPIJobSpec>> all() {
    return Stream.of(
        startsWithProgram(MPIJobSpec::command),
        new SpecRule<>(
            ".command",
            "is required, unless the launcher or every group has a command",
            "has(self.command) || "
                + LAUNCHER_HAS_ONE
                + " || (has(self.workerGroups) && self.workerGroups.all(g, has(g.command)))",
            spec ->
                spec.command() != null
                    || launcherHasOne(spec)
                    || (spec.workerGroups() != null
                        && spec.workerGroups().stream()
                            .allMatch(group -> group.command() != null))),
        new SpecRule<>(
            ".args",
            "needs spec.command: an image's ENTRYPOINT is not run, and another command has its own args",
            "has(self.command) || !has(self.args) || size(self.args) == 0",
            spec -> spec.command() != null || spec.args() == null || spec.args().isEmpty()),
        new SpecRule<>(
            ".workerGroups",
            "can have no command or args if the launcher has a command, or spec.command is mpirun or mpiexec, since that says what the ranks run",
            "!has(self.workerGroups) || self.workerGroups.all(g, !has(g.command) && !has(g.args)) || !("
                + LAUNCHER_HAS_ONE
                + " || "
                + IS_MPIEXEC
                + ")",
            spec ->
                requireNonNullElse(spec.workerGroups(), List.<WorkerGroup>of()).stream()
                        .allMatch(group -> group.command() == null && group.args() == null)
                    || !(launcherHasOne(spec) || isMpiexec(spec.command()))));
  }

  private static boolean isMpiexec(@Nullable List<String> command) {
    return command != null && MpiexecCall.isProgram(command.getFirst());
  }

  private static <T> SpecRule<T> startsWithProgram(Function<T, @Nullable List<String>> command) {
    return new SpecRule<>(
        ".command",
        "must start with the name of a program",
        "!has(self.command) || size(self.command) == 0 || self.command[0] != ''",
        owner ->
            Stream.ofNullable(command.apply(owner)).noneMatch(words -> words.getFirst().isEmpty()));
  }

  private static boolean launcherHasOne(MPIJobSpec spec) {
    return spec.launcherTemplate() != null
        && !Role.LAUNCHER.containerIn(spec.launcherTemplate()).getCommand().isEmpty();
  }
}
