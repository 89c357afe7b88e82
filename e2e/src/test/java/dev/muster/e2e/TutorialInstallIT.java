package dev.muster.e2e;

import static dev.muster.e2e.Chart.helm;
import static dev.muster.e2e.ClusterTutorial.NEED_THE_WHOLE_CLUSTER;
import static dev.muster.e2e.ClusterTutorial.PUSH;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The sections of the cluster's tutorial that install Muster from a registry, and remove it. */
@ExtendWith(OnCluster.class)
@Isolated("It replaces the release, and deletes the CRD.")
@Order(Integer.MAX_VALUE) // As the last test, it need not wait for the release that it puts back.
class TutorialInstallIT {
  @Test
  void readerInstallsMusterRunsAJobAndCleansUp(TestCluster cluster, @TempDir Path scratch)
      throws IOException {
    ClusterTutorial.assumeRegistry(cluster);
    Path values = scratch.resolve("values.yaml");
    Files.writeString(values, helm(cluster, "get", "values", "muster", "-oyaml").succeeded());

    // The reader's cluster has never had Muster.
    helm(cluster, "uninstall", "muster", "--no-hooks", "--wait").succeeded();
    try {
      cluster.run("kubectl", "delete", "crd", "mpijobs.muster.dev").succeeded();
      // Pushing again takes a moment if TutorialIT has run, and lets this test run without it.
      ClusterTutorial.follow(
          cluster,
          section -> section.equals(PUSH) || NEED_THE_WHOLE_CLUSTER.contains(section),
          scratch);
    } finally {
      helm(cluster, "upgrade", "--install", "muster", Chart.SOURCE, "--values=" + values)
          .succeeded();
    }
  }
}
