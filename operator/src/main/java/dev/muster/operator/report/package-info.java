/**
 * The third step of a reconciliation: the job's status, its events and the operator's metrics.
 *
 * <p>It may import {@code decide.decision} and {@code client}.
 */
@NullMarked
package dev.muster.operator.report;

import org.jspecify.annotations.NullMarked;
