package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.SchedulingPolicy;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a job tells the schedulers and queues of a shared cluster.
 *
 * @param kueueLabels the job's labels for Kueue; empty unless the job names a queue
 */
public record Queueing(
    SchedulingPolicy policy, Optional<String> volcanoQueue, Map<String, String> kueueLabels) {
  public static final String KUEUE_PREFIX = "kueue.x-k8s.io/";
  private static final String KUEUE_QUEUE = KUEUE_PREFIX + "queue-name";

  public static Queueing of(ObjectMeta job, @Nullable SchedulingPolicy written) {
    SchedulingPolicy policy = requireNonNullElse(written, SchedulingPolicy.DEFAULTS);
    Map<String, String> labels = new TreeMap<>(requireNonNullElse(job.getLabels(), Map.of()));
    labels.keySet().removeIf(name -> !name.startsWith(KUEUE_PREFIX));
    return new Queueing(
        policy,
        Optional.ofNullable(policy.queue())
            .filter(queue -> !queue.isEmpty())
            .or(
                () ->
                    Optional.ofNullable(job.getAnnotations())
                        .map(annotations -> annotations.get("scheduling.volcano.sh/queue-name"))),
        labels.getOrDefault(KUEUE_QUEUE, "").isEmpty() ? Map.of() : labels);
  }

  /** The LocalQueue that is to admit the job's pods. */
  public Optional<String> kueue() {
    return Optional.ofNullable(kueueLabels.get(KUEUE_QUEUE));
  }

  public Optional<String> priorityClass() {
    return Optional.ofNullable(policy.priorityClass()).filter(name -> !name.isEmpty());
  }
}
