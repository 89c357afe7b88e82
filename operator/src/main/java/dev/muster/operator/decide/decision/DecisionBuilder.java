package dev.muster.operator.decide.decision;

import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Network;
import dev.muster.api.v1.Phase;
import dev.muster.api.v1.RestartState;
import dev.muster.operator.state.RunReport;
import dev.muster.operator.state.StatusText;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a {@link Decision}. It starts as the stored status, with no actions. */
public final class DecisionBuilder {
  private static final MPIJobStatus NEW =
      new MPIJobStatus(
          null, null, null, null, null, null, null, 0, 0, null, null, null, null, null, null, null,
          null, null);

  final Instant now;
  Phase phase;
  int attempt;
  int restarts;
  @Nullable Failure failure;
  @Nullable String lastOutput;
  @Nullable String runtimeImage;
  @Nullable Instant startTime;
  @Nullable Instant completionTime;

  /** The fabrics and warnings that the latest attempt's launcher has reported. */
  RunReport report;

  /** Null until the first attempt, and in a job that an earlier release started. */
  @Nullable RestartState restartState;

  private final long generation;
  private final boolean specChanged;
  private @Nullable Integer workers;
  private @Nullable String slotsPerWorker;
  private @Nullable String selector;
  private @Nullable Integer startedAttempt;
  private @Nullable String templateDigest;
  private final Map<String, JobCondition> conditions = new LinkedHashMap<>();
  private final List<Action> actions = new ArrayList<>();
  private @Nullable Instant recheck;

  public DecisionBuilder(long generation, @Nullable MPIJobStatus stored, Instant now) {
    MPIJobStatus status = requireNonNullElse(stored, NEW);
    this.generation = generation;
    this.now = now;
    phase = requireNonNullElse(status.phase(), Phase.PENDING);
    attempt = status.attempt();
    restarts = status.restarts();
    failure = status.failure();
    lastOutput = status.lastOutput();
    report =
        RunReport.of(
            requireNonNullElse(status.fabrics(), List.of()),
            requireNonNullElse(status.warnings(), List.of()));
    runtimeImage = status.runtimeImage();
    restartState = status.restartState();
    specChanged = !Objects.equals(status.observedGeneration(), generation);
    workers = status.workers();
    slotsPerWorker = status.slotsPerWorker();
    selector = status.selector();
    startedAttempt = status.startedAttempt();
    templateDigest = status.templateDigest();
    startTime = status.startTime() == null ? null : Instant.parse(status.startTime());
    completionTime =
        status.completionTime() == null ? null : Instant.parse(status.completionTime());
    if (status.conditions() != null) {
      status.conditions().forEach(condition -> conditions.put(condition.type(), condition));
    }
  }

  public Instant now() {
    return now;
  }

  public Phase phase() {
    return phase;
  }

  public int attempt() {
    return attempt;
  }

  public int restarts() {
    return restarts;
  }

  public @Nullable String runtimeImage() {
    return runtimeImage;
  }

  public @Nullable Instant startTime() {
    return startTime;
  }

  public @Nullable Instant completionTime() {
    return completionTime;
  }

  public @Nullable Failure failure() {
    return failure;
  }

  public Optional<RestartState> restartState() {
    return Optional.ofNullable(restartState);
  }

  /** Whether the next attempt is to run in the present pods. */
  public boolean keepsPods() {
    return restartState().map(RestartState::podsAttempt).isPresent();
  }

  /** The attempt that created the present set of pods. */
  public int podsAttempt() {
    return restartState().map(RestartState::podsAttempt).orElse(attempt);
  }

  /** Has the next attempt get new pods. */
  public void giveUpPods() {
    if (restartState != null) {
      restartState =
          new RestartState(null, restartState.failuresInARow(), restartState.notBefore());
    }
  }

  public void setBackoff(int failuresInARow, @Nullable Instant notBefore) {
    if (restartState != null) {
      restartState =
          new RestartState(
              restartState.podsAttempt(),
              failuresInARow,
              notBefore == null ? null : text(notBefore));
    }
  }

  public RunReport report() {
    return report;
  }

  /** Whether an attempt has begun and has not ended. */
  public boolean inAttempt() {
    return attempt > 0 && (phase == Phase.PENDING || phase == Phase.RUNNING) && !wasCorrected();
  }

  private boolean wasCorrected() {
    return condition(JobCondition.CREATED)
        .filter(created -> created.reason().equals(Reasons.SPEC_CHANGED))
        .isPresent();
  }

  boolean wasCorrectedBeforeStart() {
    return wasCorrected() && !Objects.equals(startedAttempt, attempt);
  }

  /**
   * Records that the attempt's ranks may start. Once that is stored, the CRD refuses corrections.
   */
  public void markStarted() {
    startedAttempt = attempt;
  }

  /**
   * Records the digest of the job's templates, and returns whether a change of the spec has changed
   * it. Another release may get another digest from the same spec, and that is no change.
   */
  public boolean updateTemplateDigest(String digest) {
    boolean changed = specChanged && templateDigest != null && !templateDigest.equals(digest);
    templateDigest = digest;
    return changed;
  }

  public void setWorkers(int workers) {
    this.workers = workers;
  }

  /** Sets what the scale subresource and kubectl's columns show of a job's workers. */
  public void describeWorkers(JobPlan plan) {
    if (plan.minWorkers().isEmpty() || workers == null) {
      workers = plan.minWorkers().isEmpty() ? plan.workers() : 0;
    }
    selector =
        "%s=%s,%s=%s".formatted(Labels.JOB, plan.identity().name(), Labels.ROLE, Role.WORKER);
    if (plan.groups().getFirst().name().isPresent()) {
      slotsPerWorker =
          plan.groups().stream()
              .map(group -> Integer.toString(group.slotsPerWorker()))
              .collect(joining(","));
    }
  }

  /**
   * Sets the phase and no condition, for a kind of job that has conditions of its own. See also
   * {@code Transitions}.
   */
  public void setPhase(Phase phase) {
    this.phase = phase;
  }

  public void setStartTime(@Nullable Instant startTime) {
    this.startTime = startTime;
  }

  public void setLastOutput(@Nullable String lastOutput) {
    this.lastOutput = lastOutput;
  }

  public void addToReport(List<Network.Fabric> fabrics, List<JobWarning> warnings) {
    report = report.plus(fabrics, warnings);
  }

  /** Whether the condition of this type is True. */
  public boolean holds(String type) {
    return condition(type).filter(JobCondition::holds).isPresent();
  }

  public Optional<JobCondition> condition(String type) {
    return Optional.ofNullable(conditions.get(type));
  }

  /** When a condition took its present status. */
  public Instant since(String type) {
    return condition(type).map(known -> Instant.parse(known.lastTransitionTime())).orElse(now);
  }

  public void setCondition(String type, boolean holds, String reason, String message) {
    Instant since = holds(type) == holds ? since(type) : now;
    conditions.put(
        type,
        new JobCondition(
            type, holds ? "True" : "False", reason, StatusText.truncate(message), text(since)));
  }

  /** Turns a condition False if it holds. One that never held stays absent. */
  public void clearCondition(String type, String reason, String message) {
    if (holds(type)) {
      setCondition(type, false, reason, message);
    }
  }

  public void addAction(Action action) {
    actions.add(action);
  }

  /** If anything is to be created, has these objects created first. */
  public void beforeCreating(Supplier<List<GenericKubernetesResource>> objects) {
    if (actions.stream().anyMatch(Action.Creation.class::isInstance)) {
      actions.addAll(0, objects.get().stream().map(Action.Create::new).toList());
    }
  }

  /** Whether a time has come. If not, the job is reconciled again when it does. */
  public boolean reached(Instant time) {
    if (now.isBefore(time)) {
      recheckAt(time);
      return false;
    }
    return true;
  }

  public void recheckAt(Instant time) {
    if (recheck == null || time.isBefore(recheck)) {
      recheck = time;
    }
  }

  public Decision build() {
    KstatusConditions.derive(phase, this::condition, this::setCondition);
    return new Decision(
        new MPIJobStatus(
            generation,
            phase,
            conditions.values().stream().sorted(KstatusConditions.ORDER).toList(),
            failure,
            lastOutput,
            report.fabrics().isEmpty() ? null : report.fabrics(),
            report.warnings().isEmpty() ? null : report.warnings(),
            attempt,
            restarts,
            runtimeImage,
            startTime == null ? null : text(startTime),
            completionTime == null ? null : text(completionTime),
            workers,
            slotsPerWorker,
            selector,
            startedAttempt,
            templateDigest,
            restartState),
        List.copyOf(actions),
        Optional.ofNullable(recheck));
  }

  private static String text(Instant time) {
    return time.truncatedTo(SECONDS).toString();
  }
}
