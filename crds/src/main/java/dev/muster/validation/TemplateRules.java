package dev.muster.validation;

import static java.util.stream.Collectors.joining;

import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for one of the pod templates.
 *
 * @param <T> the part of the spec that has the template
 * @param field the template's name there
 */
record TemplateRules<T>(Role role, String field, Function<T, @Nullable PodTemplateSpec> template) {
  Stream<SpecRule<T>> all() {
    return Stream.of(
        onPod(
            "restartPolicy",
            "must be Never: runPolicy.backoffLimit restarts a job as a whole",
            " == 'Never'",
            pod -> pod.getRestartPolicy() == null || pod.getRestartPolicy().equals("Never")),
        // This catches a misnamed main container, which would otherwise be taken for a sidecar.
        onContainers(
            "a container must be named \"" + role + "\", or else be a sidecar with its own image",
            "c.name == '" + role + "' || has(c.image)",
            c -> c.getName().equals(role.toString()) || c.getImage() != null),
        role == Role.WORKER
            ? onContainers(
                "container \"worker\" must have no command or args: ranks run spec.command",
                "c.name != 'worker' || !("
                    + isNotEmpty("command")
                    + " || "
                    + isNotEmpty("args")
                    + ")",
                c ->
                    !c.getName().equals("worker")
                        || (c.getCommand().isEmpty() && c.getArgs().isEmpty()))
            : onContainers(
                "container \"launcher\" must have a command if it has args",
                "c.name != 'launcher' || " + isNotEmpty("command") + " || !" + isNotEmpty("args"),
                c ->
                    !c.getName().equals("launcher")
                        || !c.getCommand().isEmpty()
                        || c.getArgs().isEmpty()));
  }

  private static String isNotEmpty(String list) {
    return "(has(c." + list + ") && size(c." + list + ") > 0)";
  }

  private SpecRule<T> onContainers(String message, String cel, Predicate<Container> holds) {
    return onPod(
        "containers",
        message,
        ".all(c, " + cel + ")",
        pod -> pod.getContainers().stream().allMatch(holds));
  }

  /** A rule on a field of the pod's spec, which holds wherever that field is absent. */
  private SpecRule<T> onPod(
      String podField, String message, String celSuffix, Predicate<PodSpec> holds) {
    String path = "." + field + ".spec." + podField;
    String absent =
        Stream.of("." + field, "." + field + ".spec", path)
            .map(step -> "!has(self" + step + ") || ")
            .collect(joining());
    return new SpecRule<>(
        path,
        message,
        absent + "self" + path + celSuffix,
        owner ->
            Optional.ofNullable(template.apply(owner))
                .map(PodTemplateSpec::getSpec)
                .map(holds::test)
                .orElse(true));
  }
}
