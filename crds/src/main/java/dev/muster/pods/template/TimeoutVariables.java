package dev.muster.pods.template;

import static java.util.Comparator.naturalOrder;

import dev.muster.plan.JobPlan;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The variables that limit how long ranks outlive a lost part of their job. The operator relies on
 * them to tell that ranks are gone. So each is in the spec of every pod, where it overrides an
 * image's variables and {@code envFrom}, which the operator cannot see.
 */
public final class TimeoutVariables {
  static final String HOST_TIMEOUT = "MUSTER_HOST_TIMEOUT";
  public static final String GRACE_PERIOD = "MUSTER_GRACE_PERIOD";

  private static final Duration DEFAULT_HOST_TIMEOUT = Duration.ofSeconds(20);

  private TimeoutVariables() {}

  /**
   * The host timeout for a pod that does not set it: the value from elsewhere in the job, or else
   * the default.
   */
  static EnvVar hostTimeoutVariable(JobPlan plan) {
    return inSpec(plan, HOST_TIMEOUT)
        .findFirst()
        .orElse(new EnvVar(HOST_TIMEOUT, Long.toString(DEFAULT_HOST_TIMEOUT.toSeconds()), null));
  }

  /**
   * The longest host timeout of this pod or any other of its job. It is empty if one is not known.
   */
  public static Optional<Duration> hostTimeout(JobPlan plan, Pod pod) {
    return longest(plan, pod, HOST_TIMEOUT, DEFAULT_HOST_TIMEOUT);
  }

  /** The longest that ranks have between SIGTERM and SIGKILL. It is empty if that is not known. */
  public static Optional<Duration> gracePeriod(JobPlan plan, Pod pod) {
    return longest(plan, pod, GRACE_PERIOD, Duration.ofSeconds(plan.gracePeriodSeconds()));
  }

  private static Optional<Duration> longest(JobPlan plan, Pod pod, String name, Duration unset) {
    List<Optional<Duration>> values =
        Stream.concat(inSpec(plan, name), named(variables(pod.getSpec()), name))
            .map(TimeoutVariables::seconds)
            .toList();
    return values.contains(Optional.<Duration>empty())
        ? Optional.empty()
        : values.stream()
            .flatMap(Optional::stream)
            .max(naturalOrder())
            .or(() -> Optional.of(unset));
  }

  /** Returns empty for a value that comes from another object or variable. */
  private static Optional<Duration> seconds(EnvVar variable) {
    return Optional.ofNullable(variable.getValue())
        .map(String::strip)
        .filter(text -> text.matches("[0-9]{1,9}"))
        .map(text -> Duration.ofSeconds(Long.parseLong(text)));
  }

  private static Stream<EnvVar> inSpec(JobPlan plan, String name) {
    Stream<EnvVar> inTemplates =
        plan.templates()
            .map(PodTemplateSpec::getSpec)
            .flatMap(spec -> spec == null ? Stream.empty() : variables(spec));
    return named(Stream.concat(plan.env().stream(), inTemplates), name);
  }

  private static Stream<EnvVar> variables(PodSpec pod) {
    return pod.getContainers().stream().flatMap(container -> container.getEnv().stream());
  }

  static Stream<EnvVar> named(Stream<EnvVar> variables, String name) {
    return variables.filter(variable -> name.equals(variable.getName()) && !isBlank(variable));
  }

  public static boolean isBlank(EnvVar variable) {
    return variable.getValueFrom() == null
        && (variable.getValue() == null || variable.getValue().isBlank());
  }
}
