package dev.muster.pods.template;

import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;

/**
 * The volume through which a launcher sees its hostfile. The operator writes the text into an
 * annotation of the launcher's pod, and the downward API shows that as a file. The kubelet
 * refreshes such a file at once, where a ConfigMap or DNS could take a minute.
 */
public final class HostfileVolume {
  public static final String ANNOTATION = "muster.dev/hostfile";

  public static final String NAME = "muster-hostfile";
  static final String FILE_NAME = "hostfile";

  private HostfileVolume() {}

  static Volume build() {
    return new VolumeBuilder()
        .withName(NAME)
        .withNewDownwardAPI()
        .addNewItem()
        .withPath(FILE_NAME)
        .withNewFieldRef("v1", "metadata.annotations['" + ANNOTATION + "']")
        .endItem()
        .endDownwardAPI()
        .build();
  }
}
