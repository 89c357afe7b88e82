package dev.muster.operator;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.quarkus.runtime.Quarkus;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Elects the one replica that runs the controllers, through a Lease. The Operator SDK's own
 * election is not used: it keeps the Lease when it stops, and so would hold up every upgrade until
 * that expires.
 */
@Singleton
final class LeaderElection {
  private static final Logger LOG = Logger.getLogger(LeaderElection.class);

  private final KubernetesClient client;
  private final OperatorConfig config;
  private volatile @Nullable CompletableFuture<?> elector;
  private volatile boolean isLeader;
  private volatile boolean released;

  LeaderElection(KubernetesClient client, OperatorConfig config) {
    this.client = client;
    this.config = config;
  }

  /** Runs the task once this replica leads. The process exits if it fails, or the lead is lost. */
  void start(Runnable task) {
    LeaderCallbacks callbacks =
        new LeaderCallbacks(
            // The task gets a thread of its own, so that the Lease is renewed meanwhile.
            () -> Thread.ofPlatform().name("start").start(() -> lead(task)),
            this::lost,
            leader -> LOG.infof("The leader is %s.", leader));
    elector =
        client
            .leaderElector()
            .withConfig(
                new LeaderElectionConfigBuilder()
                    .withName(config.lease())
                    .withLock(new LeaseLock(client.getNamespace(), config.lease(), config.pod()))
                    // With the usual 15 s and 10 s, one slow answer from a busy API server would
                    // lose the Lease.
                    .withLeaseDuration(Duration.ofSeconds(30))
                    .withRenewDeadline(Duration.ofSeconds(25))
                    .withRetryPeriod(Duration.ofSeconds(2))
                    .withReleaseOnCancel(true)
                    .withLeaderCallbacks(callbacks)
                    .build())
            .build()
            .start();
  }

  boolean isLeader() {
    return isLeader;
  }

  /** Releases the Lease, so that another replica can take over at once. */
  void release() {
    released = true;
    CompletableFuture<?> running = elector;
    if (running != null) {
      running.cancel(true);
    }
  }

  private void lead(Runnable task) {
    isLeader = true;
    try {
      task.run();
    } catch (RuntimeException e) {
      LOG.error("The controller could not start.", e);
      Quarkus.asyncExit(1);
    }
  }

  private void lost() {
    if (!released) {
      LOG.errorf("Could not renew the Lease %s.", config.lease());
      Quarkus.asyncExit(1);
    }
  }
}
