package dev.muster.e2e;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.testcontainers.DockerClientFactory;

/**
 * Gives a test the one {@link TestCluster} of the run, or a {@link Namespace} of its own in it. If
 * this machine can have no cluster, the tests are skipped.
 *
 * <p>{@code -De2e.cluster=k3s} or {@code testbed} chooses the kind of cluster. {@code
 * -De2e.state=DIR} uses the one that {@code CLUSTER_STATE=DIR e2e/cluster up} has started.
 */
final class OnCluster implements ExecutionCondition, ParameterResolver {
  private static final ExtensionContext.Namespace STORE =
      ExtensionContext.Namespace.create(OnCluster.class);

  /**
   * An assumption would not do: JUnit turns one that fails in a parameter's resolver into an error.
   */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return isChosen() || canRunTestBed() || canRunK3s()
        ? ConditionEvaluationResult.enabled("This machine can have a cluster.")
        : ConditionEvaluationResult.disabled(
            "It needs a cluster: either root and cgroup v1, or Docker, kubectl and helm.");
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestCluster.class || type == Namespace.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestCluster cluster =
        context
            .getRoot()
            .getStore(STORE)
            .computeIfAbsent("cluster", _ -> start(), TestCluster.class);
    if (parameter.getParameter().getType() == TestCluster.class) {
      return cluster;
    }
    return context
        .getStore(STORE)
        .computeIfAbsent("namespace", _ -> new Namespace(cluster), Namespace.class);
  }

  private static TestCluster start() {
    if (System.getProperty("e2e.state") != null) {
      return TestBedCluster.existing(System.getProperty("e2e.state"));
    }
    return switch (System.getProperty("e2e.cluster", "auto")) {
      case "k3s" -> K3sCluster.start();
      case "testbed" -> TestBedCluster.start();
      case "auto" -> canRunK3s() ? K3sCluster.start() : TestBedCluster.start();
      default -> throw new IllegalArgumentException("e2e.cluster must be auto, k3s or testbed");
    };
  }

  private static boolean isChosen() {
    return System.getProperty("e2e.state") != null
        || !System.getProperty("e2e.cluster", "auto").equals("auto");
  }

  private static boolean canRunTestBed() {
    return System.getProperty("user.name").equals("root")
        && Files.isDirectory(Path.of("/sys/fs/cgroup/memory"));
  }

  private static boolean canRunK3s() {
    return Command.areInstalled("kubectl", "helm")
        && DockerClientFactory.instance().isDockerAvailable();
  }
}
