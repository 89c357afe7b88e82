package dev.muster.operator;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/**
 * Runs the controllers while this replica is the leader. A replica on standby is always healthy,
 * and the leader is healthy while its watches are.
 */
@Singleton
@Liveness
@Readiness
final class OperatorProcess implements HealthCheck {
  private static final int THREADS = 8;
  private static final long LONGEST_RETRY_MILLIS = 30_000;

  private final Operator operator;
  private final LeaderElection election;

  OperatorProcess(
      KubernetesClient client,
      MPIJobReconciler reconciler,
      KubeflowReconciler kubeflow,
      LeaderElection election,
      OperatorConfig config) {
    this.election = election;
    operator =
        new Operator(
            settings ->
                settings
                    .withKubernetesClient(client)
                    .withCloseClientOnStop(false)
                    .withConcurrentReconciliationThreads(THREADS));
    if (!config.kubeflowOnly()) {
      register(reconciler, config);
    }
    if (config.kubeflowEnabled()) {
      register(kubeflow, config);
    }
  }

  private <J extends HasMetadata> void register(Reconciler<J> reconciler, OperatorConfig config) {
    // By default a job is given up after five errors, which an API server's restart can cause.
    operator.register(
        reconciler,
        controller -> {
          controller.withRetry(
              new GenericRetry().withoutMaxAttempts().setMaxInterval(LONGEST_RETRY_MILLIS));
          config.namespaces().ifPresent(controller::settingNamespaces);
        });
  }

  void start(@Observes StartupEvent event) {
    election.start(operator::start);
  }

  void stop(@Observes ShutdownEvent event) {
    operator.stop();
    election.release();
  }

  @Override
  public HealthCheckResponse call() {
    if (!election.isLeader()) {
      return HealthCheckResponse.up("standby");
    }
    var state = operator.getRuntimeInfo();
    return HealthCheckResponse.named("watches")
        .status(state.isStarted() && state.allEventSourcesAreHealthy())
        .build();
  }
}
