package dev.muster.pods;

import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.pods.scheduling.GangScheduling;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A job's PodGroup and NetworkPolicy. They are created before an attempt's pods and deleted after
 * them. They have the job's name, and exist only if the {@link ClusterSettings} ask for them.
 */
public final class AuxiliaryObjects {
  private AuxiliaryObjects() {}

  public static List<GenericKubernetesResource> of(Attempt attempt) {
    return of(
        attempt.plan(),
        attempt.settings(),
        Map.of(Labels.JOB, attempt.plan().identity().name()),
        LauncherPod.build(attempt).getSpec(),
        WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT).getSpec());
  }

  /** The objects of a job whose pods have these labels and these specs. */
  public static List<GenericKubernetesResource> of(
      JobPlan plan,
      ClusterSettings settings,
      Map<String, String> labels,
      PodSpec launcher,
      PodSpec worker) {
    List<GenericKubernetesResource> objects = new ArrayList<>();
    GangScheduling.of(plan, settings)
        .ifPresent(
            gang ->
                objects.add(
                    build(
                        plan,
                        gang.podGroupApiVersion(),
                        "PodGroup",
                        gang.podGroupSpec(launcher, worker))));
    if (settings.networkPolicies()) {
      objects.add(networkPolicy(plan, labels, launcher, worker));
    }
    return objects;
  }

  /**
   * Admits connections to the job's pods only from its own pods. Egress is left to other policies.
   */
  private static GenericKubernetesResource networkPolicy(
      JobPlan plan, Map<String, String> labels, PodSpec launcher, PodSpec worker) {
    Map<String, Object> ownPods = Map.of("matchLabels", new TreeMap<>(labels));
    List<Object> ingress = new ArrayList<>();
    ingress.add(Map.of("from", List.of(Map.of("podSelector", ownPods))));
    // A launcher on the host network has its node's address, which no pod selector matches.
    if (Boolean.TRUE.equals(launcher.getHostNetwork())
        && !Boolean.TRUE.equals(worker.getHostNetwork())) {
      ingress.add(Map.of("ports", List.of(Map.of("port", WorkerAllocation.DEFAULT_PORT))));
    }
    return build(
        plan,
        "networking.k8s.io/v1",
        "NetworkPolicy",
        new TreeMap<>(
            Map.of("podSelector", ownPods, "policyTypes", List.of("Ingress"), "ingress", ingress)));
  }

  private static GenericKubernetesResource build(
      JobPlan plan, String apiVersion, String kind, Map<String, Object> spec) {
    JobIdentity job = plan.identity();
    return new GenericKubernetesResourceBuilder()
        .withApiVersion(apiVersion)
        .withKind(kind)
        .withMetadata(job.owned(job.name()).edit().addToLabels(Labels.JOB, job.name()).build())
        .addToAdditionalProperties("spec", spec)
        .build();
  }
}
