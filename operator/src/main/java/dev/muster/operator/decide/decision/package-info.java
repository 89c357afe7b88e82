/**
 * What a decision consists of: the next status, actions and events, and the changes of phase.
 *
 * <p>It may import {@code state}.
 */
@NullMarked
package dev.muster.operator.decide.decision;

import org.jspecify.annotations.NullMarked;
