package dev.muster.operator.decide.decision;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.plan.Attempt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one reconciliation is to write for a job of either kind.
 *
 * @param <S> the type of that kind's status
 * @param status the status to store
 * @param events the events to record once that status is stored
 * @param warnings the warnings that no status holds, which each reconciliation repeats while they
 *     are true
 * @param before the status that the decision started from, in muster.dev's form; null for a new job
 * @param attempt the attempt that the decision's actions belong to
 */
public record ReconcileStep<S>(
    S status,
    List<JobEvent> events,
    List<JobEvent> warnings,
    @Nullable MPIJobStatus before,
    Decision decision,
    Attempt attempt) {}
