package dev.muster.operator.observe;

import dev.muster.api.v1.MPIJob;
import dev.muster.operator.client.ClientResources;
import dev.muster.operator.state.RunReport;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import dev.muster.pods.LauncherInstruction;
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
import java.time.Duration;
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
public final class LauncherLogs extends AbstractEventSource<Void, MPIJob> {
  private static final Logger LOG = Logger.getLogger(LauncherLogs.class);

  /** Most reports come at the start, so the pause between reads grows by a quarter each time. */
  private static final long FIRST_PAUSE_MILLIS = 1_000;

  private static final long LONGEST_PAUSE_MILLIS = 30_000;

  private static final int LAST_LINES = 40;

  /**
   * How many lines of reports are read. That exceeds mpiexec's 64 warnings and its fabrics, so the
   * latest report on stalls is among them.
   */
  private static final int LAST_REPORTS = 128;

  /**
   * The most bytes of one read, which limits what a job costs the operator. The reports take at
   * most half of it.
   */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final KubernetesClient client;
  private final Semaphore concurrentReads = new Semaphore(16, true);

  /** The latest report of each launcher that is followed, by its uid. */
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

  /**
   * What a launcher has reported so far. The first call starts to follow its log, for as long as it
   * runs.
   */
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

  /**
   * The end of a launcher's or an agent's output. Unlike {@link #follow}, this waits for the
   * kubelet, up to the client's timeout.
   */
  Optional<String> lastLines(Pod pod) {
    String container =
        pod.getMetadata().getLabels().getOrDefault(Labels.ROLE, Role.LAUNCHER.toString());
    try {
      return Optional.ofNullable(log(pod, container, LAST_LINES));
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
    ResourceID job = ClientResources.jobOf(launcher, Labels.JOB);
    Optional<RunReport> report = Optional.empty();
    long pause = FIRST_PAUSE_MILLIS;
    boolean warned = false;
    try (NewReports newReports = new NewReports(client, launcher)) {
      do {
        try {
          report = read(launcher, report);
          if (!report.equals(reports.put(uid, report))) {
            getEventHandler().handleEvent(new Event(job));
          }
        } catch (KubernetesClientException e) {
          if (!warned) {
            LOG.warnf(
                "%s: cannot read its reports: %s", ClientResources.path(launcher), e.getMessage());
          }
          warned = true;
        }
        // A restart in place waits for a report, so that must not wait for the next read.
        if (LauncherInstruction.isTakenBy(launcher)) {
          newReports.await(Duration.ofMillis(pause));
        } else {
          Thread.sleep(pause);
        }
        pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 4);
      } while (isRunning() && stillRuns(launcher, pods));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      reports.remove(uid);
    }
  }

  /**
   * Adds the log's last lines to what is known. An empty log may have just been rotated, so it does
   * not end a stall.
   */
  private Optional<RunReport> read(Pod launcher, Optional<RunReport> known)
      throws InterruptedException {
    concurrentReads.acquire();
    try {
      String lines = log(launcher, ReportSidecar.NAME, LAST_REPORTS);
      return lines == null || lines.isEmpty()
          ? known
          : Optional.of(known.orElse(RunReport.EMPTY).withLines(lines));
    } finally {
      concurrentReads.release();
    }
  }

  /** Returns null if the pod is gone. */
  private @Nullable String log(Pod pod, String container, int lastLines) {
    return client.raw(
        "%s/log?container=%s&limitBytes=%d&tailLines=%d"
            .formatted(ClientResources.path(pod), container, MAX_READ_BYTES, lastLines));
  }

  private static boolean stillRuns(Pod launcher, Cache<Pod> pods) {
    return pods.get(ResourceID.fromResource(launcher))
        .filter(pod -> pod.getMetadata().getUid().equals(launcher.getMetadata().getUid()))
        .filter(pod -> Set.of("Pending", "Running").contains(pod.getStatus().getPhase()))
        .isPresent();
  }
}
