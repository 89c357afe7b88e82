package dev.muster.operator;

import dev.muster.api.v1.MPIJob;
import dev.muster.operator.lifecycle.RunReport;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import dev.muster.pods.ReportSidecar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Reads the log of each running launcher's {@link ReportSidecar}, and has a job reconciled when its
 * report changes. Each log has a thread, so a kubelet that does not answer holds up no decision.
 */
@Singleton
final class LauncherLogs extends AbstractEventSource<Void, MPIJob> {
  private static final Logger LOG = Logger.getLogger(LauncherLogs.class);

  /** Most is said at the start, so the pause between reads grows, by a quarter each time. */
  private static final long FIRST_PAUSE_MILLIS = 1_000;

  private static final long LONGEST_PAUSE_MILLIS = 30_000;

  private static final int LAST_LINES = 40;

  /**
   * More than mpiexec's 64 warnings and its fabrics, so the latest word on stalls is among them.
   */
  private static final int LAST_REPORTS = 128;

  /** Bounds what a job costs the operator. That many reports take half of it. */
  private static final int PART_BYTES = 1 << 20;

  private final KubernetesClient client;
  private final Semaphore partsInMemory = new Semaphore(16, true);

  /** By the launcher's uid. */
  private final Map<String, Optional<RunReport>> reports = new ConcurrentHashMap<>();

  LauncherLogs(KubernetesClient client) {
    super(Void.class, "launcher-logs");
    this.client =
        client
            .newClient(
                new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                    .withRequestRetryBackoffLimit(0)
                    .build())
            .adapt(KubernetesClient.class);
  }

  /** What a launcher has said so far. From now on it is followed, for as long as it runs. */
  Optional<RunReport> follow(Pod launcher, Cache<Pod> pods) {
    if (ReportSidecar.of(launcher).isEmpty()) {
      return Optional.of(RunReport.EMPTY);
    }
    Optional<RunReport> known =
        reports.putIfAbsent(launcher.getMetadata().getUid(), Optional.empty());
    if (known == null) {
      Thread.startVirtualThread(() -> readWhileRunning(launcher, pods));
      return Optional.empty();
    }
    return known;
  }

  /** This one waits for the kubelet, though only for the client's timeout. */
  Optional<String> lastLines(Pod launcher) {
    try {
      return Optional.ofNullable(log(launcher, Role.LAUNCHER.toString(), LAST_LINES));
    } catch (KubernetesClientException unreachable) {
      return Optional.empty();
    }
  }

  @Override
  public Set<Void> getSecondaryResources(MPIJob job) {
    return Set.of();
  }

  private void readWhileRunning(Pod launcher, Cache<Pod> pods) {
    String uid = launcher.getMetadata().getUid();
    ResourceID job =
        new ResourceID(
            launcher.getMetadata().getLabels().get(Labels.JOB),
            launcher.getMetadata().getNamespace());
    Optional<RunReport> report = Optional.empty();
    long pause = FIRST_PAUSE_MILLIS;
    boolean complained = false;
    try {
      do {
        try {
          report = read(launcher, report);
          if (!report.equals(reports.put(uid, report))) {
            getEventHandler().handleEvent(new Event(job));
          }
        } catch (KubernetesClientException e) {
          if (!complained) {
            LOG.warnf("%s: cannot read its reports: %s", path(launcher), e.getMessage());
          }
          complained = true;
        }
        Thread.sleep(pause);
        pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 4);
      } while (isRunning() && stillRuns(launcher, pods));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      reports.remove(uid);
    }
  }

  /** A log that is empty may have just been rotated, so it does not end a stall. */
  private Optional<RunReport> read(Pod launcher, Optional<RunReport> known)
      throws InterruptedException {
    partsInMemory.acquire();
    try {
      String lines = log(launcher, ReportSidecar.NAME, LAST_REPORTS);
      return lines == null || lines.isEmpty()
          ? known
          : Optional.of(known.orElse(RunReport.EMPTY).after(lines));
    } finally {
      partsInMemory.release();
    }
  }

  /** Null if the pod is gone. */
  private @Nullable String log(Pod launcher, String container, int lastLines) {
    return client.raw(
        "%s/log?container=%s&limitBytes=%d&tailLines=%d"
            .formatted(path(launcher), container, PART_BYTES, lastLines));
  }

  private static String path(Pod pod) {
    return "/api/v1/namespaces/%s/pods/%s"
        .formatted(pod.getMetadata().getNamespace(), pod.getMetadata().getName());
  }

  private static boolean stillRuns(Pod launcher, Cache<Pod> pods) {
    return pods.get(ResourceID.fromResource(launcher))
        .filter(pod -> pod.getMetadata().getUid().equals(launcher.getMetadata().getUid()))
        .filter(pod -> Set.of("Pending", "Running").contains(pod.getStatus().getPhase()))
        .isPresent();
  }
}
