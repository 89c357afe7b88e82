package dev.muster.e2e;

import static dev.muster.e2e.ClusterTutorial.NEED_THE_WHOLE_CLUSTER;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The sections of the cluster's tutorial that can run beside other tests, on their operator. */
@ExtendWith(OnCluster.class)
class TutorialIT {
  @Test
  void readerPushesTheImagesAndFixesAFailedJob(TestCluster cluster, @TempDir Path scratch)
      throws IOException {
    ClusterTutorial.assumeRegistry(cluster);
    ClusterTutorial.follow(cluster, not(NEED_THE_WHOLE_CLUSTER::contains), scratch);
  }
}
