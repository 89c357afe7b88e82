/**
 * When a pod may be removed: only once its ranks are known to be gone and its result is stored.
 *
 * <p>It may import {@code decision} and {@code state}.
 */
@NullMarked
package dev.muster.operator.decide.fencing;

import org.jspecify.annotations.NullMarked;
