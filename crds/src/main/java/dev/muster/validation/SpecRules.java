package dev.muster.validation;

import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.JobVolume;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.RunPolicy;
import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All {@link SpecRule}s of a muster.dev job. Those for the network are in {@link NetworkRules}. */
final class SpecRules {
  private static final List<String> RESERVED_VARIABLES =
      List.of("MUSTER_HOME", "MUSTER_HOSTFILE", "MUSTER_SECRET_FILE", "MUSTER_TERMINATION_LOG");

  private static final String RESERVED_PATHS =
      "^/+(opt|etc)?/*$|^/+(opt/+muster|etc/+muster|etc/+mpi)(/|$)";

  private static final List<SpecRule> GENERAL =
      List.of(
          new SpecRule(
              ".command",
              "must start with the name of a program",
              "size(self.command) == 0 || self.command[0] != ''",
              spec -> !spec.command().getFirst().isEmpty()),
          new SpecRule(
              ".slotsPerWorker",
              "times workers must be at most " + MPIJobSpec.MAX_RANKS + " ranks",
              "self.workers * self.slotsPerWorker <= " + MPIJobSpec.MAX_RANKS,
              spec ->
                  spec.slotsPerWorker() == null
                      || spec.workers() * spec.slotsPerWorker() <= MPIJobSpec.MAX_RANKS),
          new SpecRule(
              ".env",
              "must not set what Muster sets: " + String.join(", ", RESERVED_VARIABLES),
              RESERVED_VARIABLES.stream()
                  .collect(
                      joining("', '", "!has(self.env) || self.env.all(e, !(e.name in ['", "']))")),
              spec ->
                  spec.env() == null
                      || spec.env().stream()
                          .noneMatch(variable -> RESERVED_VARIABLES.contains(variable.getName()))),
          new SpecRule(
              ".runPolicy.schedulingPolicy.minAvailable",
              "must be at most workers + 1, the number of pods",
              "self.?runPolicy.?schedulingPolicy.?minAvailable.orValue(1) <= self.workers + 1",
              spec ->
                  Optional.ofNullable(spec.runPolicy())
                          .map(RunPolicy::schedulingPolicy)
                          .map(SchedulingPolicy::minAvailable)
                          .orElse(1)
                      <= spec.workers() + 1),
          new SpecRule(
              ".volumes",
              "must each have a mountPath of their own",
              "!has(self.volumes) || self.volumes.all(v, self.volumes.exists_one(w, w.mountPath == v.mountPath))",
              spec -> mountPaths(spec).distinct().count() == mountPaths(spec).count()),
          new SpecRule(
              ".volumes",
              "must not be mounted over or in /opt/muster, /etc/muster or /etc/mpi",
              "!has(self.volumes) || self.volumes.all(v, !v.mountPath.matches('"
                  + RESERVED_PATHS
                  + "'))",
              spec -> mountPaths(spec).noneMatch(Pattern.compile(RESERVED_PATHS).asPredicate())),
          neverRestarts(Role.WORKER),
          neverRestarts(Role.LAUNCHER),
          othersHaveImages(Role.WORKER),
          othersHaveImages(Role.LAUNCHER),
          onContainers(
              Role.WORKER,
              "container \"worker\" must have no command or args: ranks run spec.command",
              "c.name != 'worker' || !("
                  + isNotEmpty("command")
                  + " || "
                  + isNotEmpty("args")
                  + ")",
              c ->
                  !c.getName().equals("worker")
                      || (c.getCommand().isEmpty() && c.getArgs().isEmpty())),
          onContainers(
              Role.LAUNCHER,
              "container \"launcher\" must have a command if it has args",
              "c.name != 'launcher' || " + isNotEmpty("command") + " || !" + isNotEmpty("args"),
              c ->
                  !c.getName().equals("launcher")
                      || !c.getCommand().isEmpty()
                      || c.getArgs().isEmpty()));

  static final List<SpecRule> ALL = Stream.concat(GENERAL.stream(), NetworkRules.all()).toList();

  private SpecRules() {}

  private static Stream<String> mountPaths(MPIJobSpec spec) {
    return spec.volumes() == null
        ? Stream.empty()
        : spec.volumes().stream().map(JobVolume::mountPath);
  }

  private static String isNotEmpty(String list) {
    return "(has(c." + list + ") && size(c." + list + ") > 0)";
  }

  private static SpecRule neverRestarts(Role role) {
    return onPod(
        role,
        "restartPolicy",
        "must be Never: runPolicy.backoffLimit restarts a job as a whole",
        " == 'Never'",
        pod -> pod.getRestartPolicy() == null || pod.getRestartPolicy().equals("Never"));
  }

  /** Catches a misnamed main container, which would otherwise be taken for a sidecar. */
  private static SpecRule othersHaveImages(Role role) {
    return onContainers(
        role,
        "a container must be named \"" + role + "\", or else be a sidecar with its own image",
        "c.name == '" + role + "' || has(c.image)",
        c -> c.getName().equals(role.toString()) || c.getImage() != null);
  }

  private static SpecRule onContainers(
      Role role, String message, String cel, Predicate<Container> holds) {
    return onPod(
        role,
        "containers",
        message,
        ".all(c, " + cel + ")",
        pod -> pod.getContainers().stream().allMatch(holds));
  }

  /** A rule on a field of a template's pod spec, which holds wherever that field is absent. */
  private static SpecRule onPod(
      Role role, String field, String message, String celSuffix, Predicate<PodSpec> holds) {
    String template = "." + role + "Template";
    String path = template + ".spec." + field;
    String absent =
        Stream.of(template, template + ".spec", path)
            .map(step -> "!has(self" + step + ") || ")
            .collect(joining());
    return new SpecRule(
        path,
        message,
        absent + "self" + path + celSuffix,
        spec ->
            Optional.ofNullable(
                    role == Role.WORKER ? spec.workerTemplate() : spec.launcherTemplate())
                .map(PodTemplateSpec::getSpec)
                .map(holds::test)
                .orElse(true));
  }
}
