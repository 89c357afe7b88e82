/**
 * The observed state of one job, and what the status of its pods means. It does no I/O and reads no
 * clock.
 *
 * <p>It imports no other package of the operator.
 */
@NullMarked
package dev.muster.operator.state;

import org.jspecify.annotations.NullMarked;
