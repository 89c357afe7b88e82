package dev.muster.pods.template;

import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.Map;

/** Tells a worker's agent how many GPUs its container has been given. */
public final class GpuVariable {
  private GpuVariable() {}

  /** Sets {@code MUSTER_WORKER_GPUS} to the vendor and the count, if the worker requests GPUs. */
  public static void addTo(PodTemplateEditor pod) {
    ResourceRequirements resources = pod.main.buildResources();
    if (resources != null && resources.getLimits() != null) {
      add(pod, resources.getLimits(), "nvidia", "nvidia\\.com/(gpu|mig-).*");
      add(pod, resources.getLimits(), "amd", "amd\\.com/gpu");
    }
  }

  private static void add(
      PodTemplateEditor pod, Map<String, Quantity> limits, String vendor, String resource) {
    long count =
        limits.entrySet().stream()
            .filter(limit -> limit.getKey().matches(resource))
            .mapToLong(limit -> limit.getValue().getNumericalAmount().longValue())
            .sum();
    if (count > 0) {
      pod.setIfAbsent("MUSTER_WORKER_GPUS", vendor + ":" + count);
    }
  }
}
