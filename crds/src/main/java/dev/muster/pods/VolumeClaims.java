package dev.muster.pods;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobVolume;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.List;
import java.util.Optional;

/** Mounts the PersistentVolumeClaims of {@code spec.volumes} in a pod. */
final class VolumeClaims {
  private VolumeClaims() {}

  /**
   * Gives each claim one volume, however often it is mounted. The kubelet never starts a pod that
   * has two volumes for one claim.
   */
  static void mount(List<JobVolume> wanted, PodSpecBuilder pod, ContainerBuilder container) {
    for (JobVolume volume : wanted) {
      container
          .addNewVolumeMount()
          .withName(existing(volume.claimName(), pod).orElseGet(() -> add(volume.claimName(), pod)))
          .withMountPath(volume.mountPath())
          .withSubPath(volume.subPath())
          .withReadOnly(volume.readOnly())
          .endVolumeMount();
    }
  }

  private static Optional<String> existing(String claim, PodSpecBuilder pod) {
    return volumes(pod).stream()
        .filter(volume -> volume.getPersistentVolumeClaim() != null)
        .filter(volume -> claim.equals(volume.getPersistentVolumeClaim().getClaimName()))
        .map(Volume::getName)
        .findFirst();
  }

  private static String add(String claim, PodSpecBuilder pod) {
    String name = "muster-claim-" + volumes(pod).size();
    pod.addNewVolume().withName(name).withNewPersistentVolumeClaim(claim, null).endVolume();
    return name;
  }

  private static List<Volume> volumes(PodSpecBuilder pod) {
    return requireNonNullElse(pod.buildVolumes(), List.of());
  }
}
