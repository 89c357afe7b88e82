package dev.muster.pods;

import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.GroupPlan;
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
    List<PodSpec> workers = new ArrayList<>();
    int first = 0;
    for (GroupPlan group : attempt.plan().groups()) {
      workers.add(WorkerPod.build(attempt, first, WorkerAllocation.DEFAULT).getSpec());
      first += group.workers();
    }
    return of(
        attempt.plan(),
        attempt.settings(),
        Map.of(Labels.JOB, attempt.plan().identity().name()),
        LauncherPod.build(attempt).getSpec(),
        workers);
  }

  /**
   * The objects of a job whose pods have these labels and these specs, with one worker of each
   * group.
   */
  public static List<GenericKubernetesResource> of(
      JobPlan plan,
      ClusterSettings settings,
      Map<String, String> labels,
      PodSpec launcher,
      List<PodSpec> workers) {
    List<GenericKubernetesResource> objects = new ArrayList<>();
    GangScheduling.of(plan, settings)
        .ifPresent(
            gang ->
                objects.add(
                    build(
                        plan,
                        gang.podGroupApiVersion(),
                        "PodGroup",
                        gang.podGroupSpec(launcher, workers))));
    if (settings.networkPolicies()) {
      objects.add(networkPolicy(plan, labels, launcher, workers));
    }
    return objects;
  }

  /**
   * Admits connections to the job's pods only from its own pods. Egress is left to other policies.
   */
  private static GenericKubernetesResource networkPolicy(
      JobPlan plan, Map<String, String> labels, PodSpec launcher, List<PodSpec> workers) {
    Map<String, Object> ownPods = Map.of("matchLabels", new TreeMap<>(labels));
    List<Object> ingress = new ArrayList<>();
    ingress.add(Map.of("from", List.of(Map.of("podSelector", ownPods))));
    // A pod on the host network has its node's address, which no pod selector matches.
    long onHost =
        workers.stream().filter(worker -> Boolean.TRUE.equals(worker.getHostNetwork())).count();
    if (onHost > 0 && onHost < workers.size()) {
      ingress.add(Map.of()); // Its ranks connect to other groups' ranks, on any port.
    } else if (onHost == 0 && Boolean.TRUE.equals(launcher.getHostNetwork())) {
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
