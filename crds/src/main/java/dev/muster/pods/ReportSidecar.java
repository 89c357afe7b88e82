package dev.muster.pods;

import dev.muster.plan.RuntimeImage;
import dev.muster.pods.template.PodTemplateEditor;
import dev.muster.pods.template.RestrictedSecurityContext;
import dev.muster.pods.template.RuntimeInitContainer;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The launcher's sidecar, whose log is mpiexec's report file. No rank can write to that log, no
 * output rotates it, and reading it takes no network path or right that the job's log does not.
 */
public final class ReportSidecar {
  public static final String NAME = "muster-reports";

  private static final String DIRECTORY = "/etc/muster/reports";
  private static final String FILE = DIRECTORY + "/reports.jsonl";

  /**
   * The umask lets a launcher of another user write the file. The trap is needed because process 1
   * gets only the signals that it handles.
   */
  private static final String SCRIPT =
      "trap 'exit 0' TERM; umask 0; touch %1$s; tail -n +1 -F %1$s & wait".formatted(FILE);

  private static final Map<String, Quantity> REQUESTS =
      Map.of("cpu", new Quantity("5m"), "memory", new Quantity("8Mi"));

  /** The container runtime needs this much to start the sidecar promptly. */
  private static final Map<String, Quantity> LIMITS =
      Map.of("cpu", new Quantity("100m"), "memory", new Quantity("32Mi"));

  private ReportSidecar() {}

  static void addTo(PodTemplateEditor launcher) {
    RuntimeImage runtime = launcher.attempt.runtime();
    launcher.mount(PodTemplateEditor.emptyDirectory(NAME), DIRECTORY, false);
    launcher.set("MUSTER_REPORT_FILE", FILE);
    launcher.spec.addToInitContainers(
        new ContainerBuilder()
            .withName(NAME)
            .withImage(runtime.name())
            .withImagePullPolicy(runtime.pullPolicy())
            .withRestartPolicy("Always")
            .withCommand("sh", "-c", SCRIPT)
            .addNewVolumeMount()
            .withName(NAME)
            .withMountPath(DIRECTORY)
            .endVolumeMount()
            .withResources(resourcesBeside(launcher.main.buildResources()))
            .withSecurityContext(
                RestrictedSecurityContext.of(
                    new SecurityContextBuilder().withReadOnlyRootFilesystem(true).build(),
                    launcher.spec.buildSecurityContext()))
            .build());
  }

  public static Optional<Container> of(Pod pod) {
    return pod.getSpec().getInitContainers().stream()
        .filter(container -> NAME.equals(container.getName()))
        .findFirst();
  }

  /**
   * Gives a pod's sidecar the CPU and memory of its launcher, which suit any LimitRange that admits
   * the launcher. Returns false if the pod has no such sidecar.
   */
  public static boolean enlarge(Pod pod) {
    ResourceRequirements main = pod.getSpec().getContainers().getFirst().getResources();
    of(pod).ifPresent(sidecar -> sidecar.setResources(RuntimeInitContainer.cpuAndMemoryOf(main)));
    return of(pod).isPresent();
  }

  /**
   * The sidecar has a limit wherever the launcher has one, so that the pod keeps its QoS class and
   * meets quotas.
   */
  private static ResourceRequirements resourcesBeside(ResourceRequirements main) {
    ResourceRequirementsBuilder resources = new ResourceRequirementsBuilder();
    for (String name : List.of("cpu", "memory")) {
      if (main.getLimits() != null && main.getLimits().containsKey(name)) {
        resources.addToRequests(name, LIMITS.get(name)).addToLimits(name, LIMITS.get(name));
      } else {
        resources.addToRequests(name, REQUESTS.get(name));
      }
    }
    return resources.build();
  }
}
