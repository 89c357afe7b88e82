/**
 * The second step of a reconciliation: the state machine that both kinds of job go through. It and
 * its subpackages are pure functions, from a plan, the observed state and the time to the next
 * status and actions.
 *
 * <p>It may import {@code policy}, {@code fencing}, {@code decision} and {@code state}.
 */
@NullMarked
package dev.muster.operator.decide;

import org.jspecify.annotations.NullMarked;
