package dev.muster.operator.decide.decision;

import dev.muster.api.v1.MPIJobStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The next status of a job and the actions to take. The status must be stored before any action is
 * taken: that is why the operator may be killed at any point.
 *
 * @param recheck when to decide again, even if nothing has changed
 */
public record Decision(MPIJobStatus status, List<Action> actions, Optional<Instant> recheck) {}
