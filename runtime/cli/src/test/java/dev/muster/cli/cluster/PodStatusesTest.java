package dev.muster.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PodStatusesTest {
  /** Returns a pod as the node controller leaves it when its kubelet is silent. */
  private static Pod onSilentNode(String metadata, String state) throws IOException {
    String yaml =
        """
        metadata: {%s}
        spec: {}
        status:
          conditions: [{type: Ready, status: "False"}, {type: ContainersReady, status: "True"}]
          containerStatuses: [{name: worker, state: {%s: {}}}]
        """
            .formatted(metadata, state);
    return new YAMLMapper().readValue(yaml, Pod.class);
  }

  @Test
  void workerOnASilentNodeLivesUntilItEndsOrIsEvicted() throws IOException {
    String evicted = "deletionTimestamp: '2026-01-01T00:00:00Z'";
    assertThat(PodStatuses.runsAndStays(onSilentNode("", "running"), Role.WORKER)).isTrue();
    assertThat(PodStatuses.runsAndStays(onSilentNode(evicted, "running"), Role.WORKER)).isFalse();
    assertThat(PodStatuses.runsAndStays(onSilentNode("", "terminated"), Role.WORKER)).isFalse();
  }
}
