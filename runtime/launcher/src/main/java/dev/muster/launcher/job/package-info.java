/**
 * Runs mpiexec's side of a job, from the first connection to the diagnosis. {@code JobStateMachine}
 * makes the decisions and does no I/O. {@code JobRunner} gives it real agents, streams, signals and
 * time.
 *
 * <p>Of the launcher's packages, it may import {@code bootstrap}, {@code distribution}, {@code
 * hosts}, {@code network}, {@code options}, {@code os}, {@code output}, {@code plan}, {@code pmi},
 * {@code pmix}, {@code pod}, {@code protocol}, {@code python}, {@code report}, {@code stall} and
 * {@code watch}.
 */
@NullMarked
package dev.muster.launcher.job;

import org.jspecify.annotations.NullMarked;
