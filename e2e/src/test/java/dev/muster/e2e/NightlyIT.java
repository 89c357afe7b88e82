package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/nightly.md. */
@ExtendWith(OnCluster.class)
@Tag("long")
class NightlyIT {
  private static final String IMAGE = "localhost/kubectl:1";

  @Test
  void eachRunReplacesTheLastAndHasItsOutputAndResult(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    String kubectl = cluster.run("sh", "-c", "command -v kubectl").succeeded().strip();
    Path bin = Files.createDirectories(scratch.resolve("root/usr/bin"));
    Files.copy(Path.of(kubectl), bin.resolve("kubectl"));
    TestImages.loadWithGlibc(cluster, IMAGE, scratch);
    String example =
        Files.readString(Command.ROOT.resolve("examples/nightly/cronjob.yaml"))
            .replace("example.com/kubectl:1", IMAGE)
            .replace("  schedule:", "  suspend: true\n  schedule:");

    namespace.apply(example).succeeded();
    namespace.kubectl("create", "job", "--from=cronjob/nightly", "first").succeeded();
    namespace.await("job/first", "condition=Complete");

    namespace.apply(example.replace("pi.jar, Pi]", "pi.jar, Absent]")).succeeded();
    namespace.kubectl("create", "job", "--from=cronjob/nightly", "second").succeeded();
    namespace.await("job/second", "condition=Failed");

    assertThat(namespace.kubectl("logs", "job/first", "-c", "output").succeeded())
        .contains("3.14159");
    assertThat(namespace.kubectl("logs", "job/second", "-c", "output").succeeded())
        .contains("java cannot find the class Absent");
    assertThat(namespace.get("mj/nightly").at("/status/failure/reason").asText())
        .isEqualTo("ClassNotFound");
  }
}
