package dev.muster.operator.observe;

import dev.muster.pods.ReportSidecar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells when the log of a launcher's {@link ReportSidecar} grows, by following it. The stream only
 * prompts a read, so one that breaks or goes silent costs time, and loses no report.
 */
final class NewReports implements AutoCloseable {
  /** The least time between two reads of a log that keeps growing. */
  private static final Duration BETWEEN_READS = Duration.ofMillis(100);

  private static final Duration BEFORE_RECONNECTING = Duration.ofSeconds(2);

  /** A connection can die without a sign, so none is kept for longer than this. */
  private static final Duration LIFETIME = Duration.ofMinutes(5);

  private final KubernetesClient client;
  private final Pod launcher;
  private final Semaphore arrived = new Semaphore(0);
  private @Nullable LogWatch watch;
  private Instant renewAt = Instant.MIN;

  NewReports(KubernetesClient client, Pod launcher) {
    this.client = client;
    this.launcher = launcher;
  }

  /** Waits until the log may have grown, or at most for this long. */
  void await(Duration limit) throws InterruptedException {
    if (watch != null && watch.onClose().toCompletableFuture().isDone()) {
      close();
      Thread.sleep(BEFORE_RECONNECTING);
    }
    if (watch == null || Instant.now().isAfter(renewAt)) {
      close();
      connect();
    }
    Duration wait = watch == null ? BEFORE_RECONNECTING : limit;
    if (arrived.tryAcquire(wait.toMillis(), TimeUnit.MILLISECONDS)) {
      Thread.sleep(BETWEEN_READS);
      arrived.drainPermits();
    }
  }

  /** The stream begins with the last line, which may have come since the last read. */
  private void connect() {
    OutputStream signal =
        new OutputStream() {
          @Override
          public void write(int b) {
            if (b == '\n') {
              arrived.release();
            }
          }
        };
    try {
      watch =
          client
              .pods()
              .inNamespace(launcher.getMetadata().getNamespace())
              .withName(launcher.getMetadata().getName())
              .inContainer(ReportSidecar.NAME)
              .tailingLines(1)
              .withReadyWaitTimeout(0)
              .watchLog(signal);
      var _ = watch.onClose().whenComplete((_, _) -> arrived.release());
      renewAt = Instant.now().plus(LIFETIME);
    } catch (KubernetesClientException unreachable) {
      watch = null; // The read that follows says so in the operator's log.
    }
  }

  @Override
  public void close() {
    if (watch != null) {
      watch.close();
      watch = null;
    }
  }
}
