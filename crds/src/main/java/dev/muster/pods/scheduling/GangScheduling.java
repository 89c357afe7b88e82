package dev.muster.pods.scheduling;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job's PodGroup, by which Volcano or scheduler-plugins places all of its pods or none. */
public record GangScheduling(JobPlan plan, String scheduler) {
  private static final String VOLCANO = "volcano";

  /**
   * Returns empty if there is no gang scheduler, or if one of the job's templates names another
   * scheduler.
   */
  public static Optional<GangScheduling> of(JobPlan plan, ClusterSettings settings) {
    return settings
        .gangScheduler()
        .filter(
            scheduler -> inTemplates(plan, PodSpec::getSchedulerName).allMatch(scheduler::equals))
        .map(scheduler -> new GangScheduling(plan, scheduler));
  }

  /** Makes a pod a member of the PodGroup. */
  public void addPod(
      Map<String, String> labels, Map<String, String> annotations, PodSpecBuilder spec) {
    spec.withSchedulerName(scheduler);
    if (scheduler.equals(VOLCANO)) {
      annotations.put("scheduling.k8s.io/group-name", plan.identity().name());
    } else {
      labels.put("scheduling.x-k8s.io/pod-group", plan.identity().name());
    }
  }

  public String podGroupApiVersion() {
    return scheduler.equals(VOLCANO)
        ? "scheduling.volcano.sh/v1beta1"
        : "scheduling.x-k8s.io/v1alpha1";
  }

  /** The spec of the PodGroup of a job whose pods look like these. */
  public Map<String, Object> podGroupSpec(PodSpec launcher, PodSpec worker) {
    SchedulingPolicy policy = plan.queueing().policy();
    int members = requireNonNullElse(policy.minAvailable(), plan.workers() + 1);
    Map<String, Object> spec = new LinkedHashMap<>();
    spec.put("minMember", members);
    spec.put(
        "minResources",
        policy.minResources() != null
            ? policy.minResources()
            : requests(launcher, worker, Math.clamp(members - 1L, 0, plan.workers())));
    if (!scheduler.equals(VOLCANO)) {
      if (policy.scheduleTimeoutSeconds() != null) {
        spec.put("scheduleTimeoutSeconds", policy.scheduleTimeoutSeconds());
      }
      return spec;
    }
    plan.queueing().volcanoQueue().ifPresent(queue -> spec.put("queue", queue));
    plan.queueing()
        .priorityClass()
        .or(() -> inTemplates(plan, PodSpec::getPriorityClassName).findFirst())
        .ifPresent(name -> spec.put("priorityClassName", name));
    return spec;
  }

  private static Map<String, Quantity> requests(PodSpec launcher, PodSpec worker, int workers) {
    Map<String, BigDecimal> sums = new TreeMap<>();
    add(sums, launcher, 1);
    add(sums, worker, workers);
    Map<String, Quantity> total = new TreeMap<>();
    sums.forEach(
        (name, sum) -> total.put(name, new Quantity(sum.stripTrailingZeros().toPlainString())));
    return total;
  }

  /**
   * Adds a pod's requests to the sums. A limit counts where there is no request, as in Kubernetes.
   */
  private static void add(Map<String, BigDecimal> sums, PodSpec pod, int times) {
    Stream<Container> sidecars =
        pod.getInitContainers().stream().filter(init -> "Always".equals(init.getRestartPolicy()));
    for (Container container : Stream.concat(pod.getContainers().stream(), sidecars).toList()) {
      ResourceRequirements resources =
          new ResourceRequirementsBuilder(container.getResources()).build();
      Map<String, Quantity> requests =
          new TreeMap<>(requireNonNullElse(resources.getLimits(), Map.of()));
      requests.putAll(requireNonNullElse(resources.getRequests(), Map.of()));
      requests.forEach(
          (name, amount) ->
              sums.merge(
                  name,
                  amount.getNumericalAmount().multiply(BigDecimal.valueOf(times)),
                  BigDecimal::add));
    }
  }

  /** A field's values in the templates that set it, the launcher's first. */
  private static Stream<String> inTemplates(
      JobPlan plan, Function<PodSpec, @Nullable String> field) {
    return Stream.of(plan.launcherTemplate(), plan.workerTemplate())
        .flatMap(template -> Stream.ofNullable(template.getSpec()))
        .<String>flatMap(spec -> Stream.ofNullable(field.apply(spec)))
        .filter(value -> !value.isEmpty());
  }
}
