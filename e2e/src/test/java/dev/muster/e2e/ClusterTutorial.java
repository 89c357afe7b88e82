package dev.muster.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.docs.Tutorial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs sections of docs/tutorial-cluster.md, and checks the output that the page shows. The
 * commands run as they are written, but for the name of the registry.
 *
 * <p>Two tests share the page, so that only the sections that need the whole cluster keep other
 * tests waiting: {@link TutorialInstallIT} runs those, and {@link TutorialIT} runs all others.
 */
final class ClusterTutorial {
  /** The test bed has already built the images, so {@code images/build} finds them up to date. */
  static final String PUSH = "1. Build and push the images";

  /** The first job is among them because it shows that the new installation works. */
  static final Set<String> NEED_THE_WHOLE_CLUSTER =
      Set.of("2. Install the operator", "3. Run a job", "7. Clean up");

  /** The registry of e2e/testbed/cluster.sh. */
  private static final String REGISTRY = "10.200.0.1:5000";

  private ClusterTutorial() {}

  static void assumeRegistry(TestCluster cluster) {
    assumeTrue(
        cluster instanceof TestBedCluster, "It needs the test bed, and so root, for a registry.");
  }

  static void follow(TestCluster cluster, Predicate<String> sections, Path scratch)
      throws IOException {
    Tutorial tutorial =
        Tutorial.read(Command.ROOT.resolve("docs/tutorial-cluster.md"))
            .replace("registry.example.com", REGISTRY)
            .sections(sections);
    Path script = Files.writeString(scratch.resolve("tutorial"), tutorial.script());
    tutorial.check(cluster.run("env", "--chdir=" + Command.ROOT, "bash", script.toString()).out());
  }
}
