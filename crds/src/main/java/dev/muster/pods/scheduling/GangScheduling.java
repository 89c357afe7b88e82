package dev.muster.pods.scheduling;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.GroupPlan;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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

  /**
   * Tells Volcano which pods are alike. It does not try a pod on a node that has refused another of
   * the same task.
   */
  public void nameTask(String roleName, Map<String, String> annotations) {
    if (namesTasks()) {
      annotations.put("volcano.sh/task-spec", roleName);
    }
  }

  private boolean namesTasks() {
    return scheduler.equals(VOLCANO) && plan.groups().size() > 1;
  }

  public String podGroupApiVersion() {
    return scheduler.equals(VOLCANO)
        ? "scheduling.volcano.sh/v1beta1"
        : "scheduling.x-k8s.io/v1alpha1";
  }

  /**
   * The spec of the PodGroup of a job whose pods look like these, with one worker of each group.
   */
  public Map<String, Object> podGroupSpec(PodSpec launcher, List<PodSpec> workers) {
    SchedulingPolicy policy = plan.queueing().policy();
    int members =
        requireNonNullElse(policy.minAvailable(), plan.minWorkers().orElse(plan.workers()) + 1);
    List<Integer> counts = firstWorkers(members - 1L);
    Map<String, Object> spec = new LinkedHashMap<>();
    spec.put("minMember", members);
    spec.put(
        "minResources",
        policy.minResources() != null
            ? policy.minResources()
            : requests(launcher, workers, counts));
    if (!scheduler.equals(VOLCANO)) {
      if (policy.scheduleTimeoutSeconds() != null) {
        spec.put("scheduleTimeoutSeconds", policy.scheduleTimeoutSeconds());
      }
      return spec;
    }
    if (namesTasks()) {
      Map<String, Integer> tasks = new TreeMap<>(Map.of(Role.LAUNCHER.toString(), 1));
      for (int i = 0; i < counts.size(); i++) {
        tasks.put(plan.groups().get(i).roleName(), counts.get(i));
      }
      spec.put("minTaskMember", tasks);
    }
    plan.queueing().volcanoQueue().ifPresent(queue -> spec.put("queue", queue));
    plan.queueing()
        .priorityClass()
        .or(() -> inTemplates(plan, PodSpec::getPriorityClassName).findFirst())
        .ifPresent(name -> spec.put("priorityClassName", name));
    return spec;
  }

  /** How many of the job's first workers each group has. */
  private List<Integer> firstWorkers(long total) {
    List<Integer> counts = new ArrayList<>();
    long left = total;
    for (GroupPlan group : plan.groups()) {
      counts.add(Math.clamp(left, 0, group.workers()));
      left -= group.workers();
    }
    return counts;
  }

  private static Map<String, Quantity> requests(
      PodSpec launcher, List<PodSpec> workers, List<Integer> counts) {
    Map<String, BigDecimal> sums = new TreeMap<>();
    add(sums, launcher, 1);
    for (int i = 0; i < workers.size(); i++) {
      add(sums, workers.get(i), counts.get(i));
    }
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
    return plan.templates()
        .flatMap(template -> Stream.ofNullable(template.getSpec()))
        .<String>flatMap(spec -> Stream.ofNullable(field.apply(spec)))
        .filter(value -> !value.isEmpty());
  }
}
