package dev.muster.operator.state;

import dev.muster.api.v1.MPIJobStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has observed of one job.
 *
 * @param pods the pods with the job's label, whoever owns them
 * @param cluster answers what the job and its pods do not
 */
public record ObservedState(
    long generation,
    @Nullable MPIJobStatus status,
    Collection<Pod> pods,
    ClusterQueries cluster,
    Instant now) {}
