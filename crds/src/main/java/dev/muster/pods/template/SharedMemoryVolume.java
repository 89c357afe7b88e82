package dev.muster.pods.template;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Set;

/**
 * A {@code /dev/shm} in place of the container runtime's, which has 64 MiB. The kubelet makes it as
 * large as the pod's memory limit, or else as the node's memory. It takes only what is written.
 */
public final class SharedMemoryVolume {
  private static final String NAME = "muster-shm";
  private static final String PATH = "/dev/shm";
  private static final Set<String> COVERING = Set.of(PATH, PATH + "/", "/dev", "/dev/");

  private SharedMemoryVolume() {}

  /** Adds it, unless the template has a {@code /dev/shm} of its own, or uses the node's. */
  public static void addTo(PodTemplateEditor pod) {
    if (Boolean.TRUE.equals(pod.spec.getHostIPC()) || hasOwn(pod.main.build())) {
      return;
    }
    pod.mount(
        new VolumeBuilder()
            .withName(NAME)
            .withNewEmptyDir()
            .withMedium("Memory")
            .endEmptyDir()
            .build(),
        PATH,
        false);
    // A pod's containers share the runtime's /dev/shm, and a sidecar may rely on that.
    pod.spec.withContainers(sharing(pod.spec.buildContainers()));
    pod.spec.withInitContainers(sharing(pod.spec.buildInitContainers()));
  }

  private static List<Container> sharing(List<Container> containers) {
    VolumeMount mount = new VolumeMountBuilder().withName(NAME).withMountPath(PATH).build();
    return containers.stream()
        .map(other -> hasOwn(other) ? other : other.edit().addToVolumeMounts(mount).build())
        .toList();
  }

  private static boolean hasOwn(Container container) {
    return container.getVolumeMounts().stream()
        .anyMatch(mount -> COVERING.contains(String.valueOf(mount.getMountPath())));
  }
}
