package dev.muster.operator;

import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The operator's settings, which the chart passes as {@code MUSTER_OPERATOR_*} variables. */
@ConfigMapping(prefix = "muster.operator")
interface OperatorConfig {
  /** The runtime image of jobs that start from now on. */
  String runtimeImage();

  @WithDefault("IfNotPresent")
  String runtimeImagePullPolicy();

  /** The Lease, in the operator's namespace, that its leading replica holds. */
  String lease();

  /** This replica's name. A container that restarts in the same pod keeps the lead. */
  String pod();

  /** The namespaces whose jobs may use host networking; {@code *} stands for all. */
  Optional<Set<String>> hostNetworkNamespaces();

  @WithDefault("20000")
  int hostNetworkFirstPort();

  @WithDefault("29999")
  int hostNetworkLastPort();

  /** The namespaces whose jobs the operator runs. If there are none, it runs all jobs. */
  Optional<Set<String>> namespaces();

  /** The Secrets, in each job's namespace, that pull the runtime image. */
  Optional<List<String>> runtimeImagePullSecrets();

  /** {@code volcano}, or the name of a scheduler that runs scheduler-plugins' coscheduling. */
  Optional<String> gangScheduler();

  @WithDefault("false")
  boolean networkPolicy();

  /** Whether the operator runs the jobs of kubeflow.org. */
  @WithDefault("false")
  boolean kubeflowEnabled();

  /** Whether the operator runs only Kubeflow jobs, because muster.dev's CRD is not installed. */
  @WithDefault("false")
  boolean kubeflowOnly();

  /** What follows {@code .svc} in the host names of Kubeflow jobs. */
  Optional<String> kubeflowClusterDomain();

  default ClusterSettings settings() {
    return new ClusterSettings(
        gangScheduler(), networkPolicy(), runtimeImagePullSecrets().orElse(List.of()));
  }

  default RuntimeImage runtime() {
    return new RuntimeImage(runtimeImage(), runtimeImagePullPolicy());
  }

  default HostNetworkPolicy hostNetworkPolicy() {
    return new HostNetworkPolicy(
        hostNetworkNamespaces().orElse(Set.of()), hostNetworkFirstPort(), hostNetworkLastPort());
  }
}
