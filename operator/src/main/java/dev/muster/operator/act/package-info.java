/**
 * The last step of a reconciliation: the writes that carry out a decision's actions.
 *
 * <p>It may import {@code decide.decision} and {@code client}.
 */
@NullMarked
package dev.muster.operator.act;

import org.jspecify.annotations.NullMarked;
