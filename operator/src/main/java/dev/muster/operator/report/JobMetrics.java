package dev.muster.operator.report;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.Reasons;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operator's Prometheus metrics about jobs. */
@Singleton
final class JobMetrics {
  /** A launcher's own command can report any reason, and each would be a time series. */
  private static final int MAX_REASONS = 64;

  private static final List<String> USUAL_REASONS =
      List.of(
          "RankFailed",
          "RankKilled",
          "OOMKilled",
          "Evicted",
          "Preempted",
          "PodDeleted",
          "NodeLost",
          "DeadlineExceeded");
  private static final String FAILED = "muster.jobs.failed";
  private static final String RESTARTED = "muster.jobs.restarted";

  private final MeterRegistry registry;
  private final Counter succeeded;
  private final Counter resized;
  private final Timer start;
  private final Set<String> reasons = new HashSet<>();
  private final List<Supplier<Stream<Phase>>> kinds = new CopyOnWriteArrayList<>();

  JobMetrics(MeterRegistry registry) {
    this.registry = registry;
    succeeded = registry.counter("muster.jobs.succeeded");
    resized = registry.counter("muster.jobs.resized");
    start =
        Timer.builder("muster.job.start")
            .serviceLevelObjectives(
                IntStream.of(2, 5, 10, 20, 30, 60, 120, 300, 900, 3600, 14_400)
                    .mapToObj(Duration::ofSeconds)
                    .toArray(Duration[]::new))
            .register(registry);
    // A rate misses the first count of a series that does not begin at 0.
    for (String reason : USUAL_REASONS) {
      registry.counter(FAILED, "reason", reason);
      registry.counter(RESTARTED, "reason", reason);
    }
  }

  /** Adds the jobs of one kind to the gauges. A replica on standby has no such gauges. */
  synchronized void countJobs(Supplier<Stream<Phase>> phases) {
    kinds.add(phases);
    if (kinds.size() > 1) {
      return;
    }
    for (Phase phase : Phase.values()) {
      Gauge.builder(
              "muster.jobs",
              () -> kinds.stream().flatMap(Supplier::get).filter(phase::equals).count())
          .tag("phase", phase.name().toLowerCase(Locale.ROOT))
          .register(registry);
    }
  }

  void record(@Nullable MPIJobStatus before, MPIJobStatus after) {
    Phase phase = after.phase();
    if (before != null && before.phase() == phase) {
      return;
    }
    Failure failure = after.failure();
    Optional<String> restartReason =
        Optional.ofNullable(after.conditions()).orElse(List.of()).stream()
            .filter(condition -> condition.type().equals(JobCondition.RESTARTING))
            .map(JobCondition::reason)
            .findFirst();
    if (phase == Phase.SUCCEEDED) {
      succeeded.increment();
    } else if (phase == Phase.RESTARTING && restartReason.equals(Optional.of(Reasons.RESIZING))) {
      resized.increment();
    } else if (phase == Phase.FAILED && failure != null) {
      registry.counter(FAILED, "reason", tag(failure)).increment();
    } else if (phase == Phase.RESTARTING && failure != null) {
      registry.counter(RESTARTED, "reason", tag(failure)).increment();
    }
    // A short job can end before it is seen to run.
    boolean started =
        (before == null || before.phase() == null || before.phase() == Phase.PENDING)
            && (phase == Phase.RUNNING || phase == Phase.SUCCEEDED);
    if (started && restartReason.isEmpty() && after.startTime() != null) {
      start.record(Duration.between(Instant.parse(after.startTime()), Instant.now()));
    }
  }

  private synchronized String tag(Failure failure) {
    if (reasons.size() < MAX_REASONS) {
      reasons.add(failure.reason());
    }
    return reasons.contains(failure.reason()) ? failure.reason() : "Other";
  }
}
