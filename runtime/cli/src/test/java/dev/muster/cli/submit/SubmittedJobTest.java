package dev.muster.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJob;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SubmittedJobTest {
  private static String conflictWith(Map<String, String> annotations) {
    ObjectMeta metadata = new ObjectMeta();
    metadata.setName("heat");
    metadata.setAnnotations(annotations);
    MPIJob job = new MPIJob();
    job.setMetadata(metadata);
    return new SubmittedJob(job).conflict().diagnosis().text();
  }

  @Test
  void jobWithAnotherDigestCanBeAttachedTo() {
    assertThat(conflictWith(Map.of("muster.dev/submitted", "1", "muster.dev/download", "out")))
        .contains("heat is still under way", "another manifest or other files", "--attach heat");
  }

  /** The digest of the same files differs, because 0.1.0 packed them in another format. */
  @Test
  void jobOfAnOlderCommandIsNotBlamedOnTheUsersFiles() {
    assertThat(conflictWith(Map.of("muster.dev/submitted", "1")))
        .contains("an older muster command submitted it", "--replace")
        .doesNotContain("other files", "--attach");
  }
}
