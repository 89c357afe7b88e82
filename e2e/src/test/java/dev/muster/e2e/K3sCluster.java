package dev.muster.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/** One k3s node in a Docker container. It needs kubectl and helm on PATH. */
final class K3sCluster implements TestCluster {
  private final K3sContainer k3s =
      new K3sContainer(DockerImageName.parse("rancher/k3s:v1.34.3-k3s1"));
  private final Path kubeconfig = Path.of("target/k3s.kubeconfig").toAbsolutePath();

  private K3sCluster() {}

  static K3sCluster start() {
    Command.run(Command.ROOT + "/images/build", "--engine", "docker").succeeded();
    K3sCluster cluster = new K3sCluster();
    cluster.k3s.start();
    try {
      Files.writeString(cluster.kubeconfig, cluster.k3s.getKubeConfigYaml());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cluster.load(Command.ROOT.resolve("images/target/operator.tar"));
    cluster.load(Command.ROOT.resolve("images/target/runtime.tar"));
    cluster
        .run(
            "helm",
            "install",
            "muster",
            Chart.SOURCE.toString(),
            Chart.IN_ITS_NAMESPACE,
            "--create-namespace",
            "--set=hostNetwork.namespaces={*}",
            "--wait")
        .succeeded();
    return cluster;
  }

  @Override
  public Command run(String input, List<String> words) {
    return Command.run(Map.of("KUBECONFIG", kubeconfig.toString()), input, words);
  }

  @Override
  public Command onNode(String node, String script) {
    return Command.run("docker", "exec", k3s.getContainerId(), "sh", "-ec", script);
  }

  @Override
  public void load(Path image) {
    String inside = "/tmp/" + image.getFileName();
    k3s.copyFileToContainer(MountableFile.forHostPath(image), inside);
    Command.run(
            "docker",
            "exec",
            k3s.getContainerId(),
            "ctr",
            "-n",
            "k8s.io",
            "images",
            "import",
            inside)
        .succeeded();
  }

  @Override
  public void close() {
    k3s.stop();
  }
}
