package dev.muster.validation;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.JobVolume;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.PodFailurePolicy;
import dev.muster.api.v1.PodFields;
import dev.muster.api.v1.RunPolicy;
import dev.muster.api.v1.WorkerGroup;
import dev.muster.plan.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All {@link SpecRule}s of a muster.dev job. */
final class SpecRules {
  private static final List<String> RESERVED_VARIABLES =
      List.of("MUSTER_HOME", "MUSTER_HOSTFILE", "MUSTER_SECRET_FILE", "MUSTER_TERMINATION_LOG");
  private static final String RESERVED_PATHS =
      "^/+(opt|etc)?/*$|^/+(opt/+muster|etc/+muster|etc/+mpi)(/|$)";

  static final List<RuleSet<?>> ALL = List.of(ofSpec(), ofGroups(), ofFailureRules());

  private SpecRules() {}

  private static RuleSet<MPIJobSpec> ofSpec() {
    List<SpecRule<MPIJobSpec>> rules = new ArrayList<>();
    CommandRules.all().forEach(rules::add);
    SizeRules.all().forEach(rules::add);
    rules.add(setsNoReservedVariable());
    rules.add(
        new SpecRule<>(
            ".volumes",
            "must each have a mountPath of their own",
            "!has(self.volumes) || self.volumes.all(v, self.volumes.exists_one(w, w.mountPath == v.mountPath))",
            spec -> mountPaths(spec).distinct().count() == mountPaths(spec).count()));
    rules.add(
        new SpecRule<>(
            ".volumes",
            "must not be mounted over or in /opt/muster, /etc/muster or /etc/mpi",
            "!has(self.volumes) || self.volumes.all(v, !v.mountPath.matches('"
                + RESERVED_PATHS
                + "'))",
            spec -> mountPaths(spec).noneMatch(Pattern.compile(RESERVED_PATHS).asPredicate())));
    new TemplateRules<MPIJobSpec>(Role.WORKER, "workerTemplate", MPIJobSpec::workerTemplate)
        .all()
        .forEach(rules::add);
    new TemplateRules<MPIJobSpec>(Role.LAUNCHER, "launcherTemplate", MPIJobSpec::launcherTemplate)
        .all()
        .forEach(rules::add);
    NetworkRules.all().forEach(rules::add);
    return new RuleSet<>("", List::of, rules);
  }

  private static RuleSet<WorkerGroup> ofGroups() {
    List<SpecRule<WorkerGroup>> rules = new ArrayList<>();
    CommandRules.ofGroup().forEach(rules::add);
    rules.add(setsNoReservedVariable());
    new TemplateRules<WorkerGroup>(Role.WORKER, "template", WorkerGroup::template)
        .all()
        .forEach(rules::add);
    return new RuleSet<>(
        ".workerGroups", spec -> requireNonNullElse(spec.workerGroups(), List.of()), rules);
  }

  private static RuleSet<PodFailurePolicy.Rule> ofFailureRules() {
    return new RuleSet<>(
        ".runPolicy.podFailurePolicy.rules",
        spec ->
            Optional.ofNullable(spec.runPolicy())
                .map(RunPolicy::podFailurePolicy)
                .map(PodFailurePolicy::rules)
                .orElse(List.of()),
        List.of(
            new SpecRule<>(
                "",
                "must have exactly one of onExitCodes, onPodConditions and onReasons",
                "[has(self.onExitCodes), has(self.onPodConditions), has(self.onReasons)].exists_one(set, set)",
                rule ->
                    Stream.<@Nullable Object>of(
                                rule.onExitCodes(), rule.onPodConditions(), rule.onReasons())
                            .filter(Objects::nonNull)
                            .count()
                        == 1),
            new SpecRule<>(
                ".onExitCodes.values",
                "must be from 1 to 255; NotIn may also list 0",
                "!has(self.onExitCodes) || self.onExitCodes.values.all(v, v <= 255 && v >= (self.onExitCodes.operator == 'In' ? 1 : 0))",
                rule -> rule.onExitCodes() == null || areExitCodes(rule.onExitCodes()))));
  }

  private static boolean areExitCodes(PodFailurePolicy.OnExitCodes codes) {
    int least = codes.operator() == PodFailurePolicy.Operator.IN ? 1 : 0;
    return codes.values().stream().allMatch(code -> code >= least && code <= 255);
  }

  private static <T extends PodFields> SpecRule<T> setsNoReservedVariable() {
    return new SpecRule<>(
        ".env",
        "must not set what Muster sets: " + String.join(", ", RESERVED_VARIABLES),
        RESERVED_VARIABLES.stream()
            .collect(joining("', '", "!has(self.env) || self.env.all(e, !(e.name in ['", "']))")),
        fields ->
            fields.env() == null
                || fields.env().stream()
                    .noneMatch(variable -> RESERVED_VARIABLES.contains(variable.getName())));
  }

  private static Stream<String> mountPaths(MPIJobSpec spec) {
    return spec.volumes() == null
        ? Stream.empty()
        : spec.volumes().stream().map(JobVolume::mountPath);
  }
}
