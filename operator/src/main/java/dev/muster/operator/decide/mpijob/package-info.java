/**
 * The decisions that are particular to a muster.dev job, from the creation of its pods to its
 * events.
 *
 * <p>It may import {@code state}, and all of {@code decide} but {@code kubeflow}.
 */
@NullMarked
package dev.muster.operator.decide.mpijob;

import org.jspecify.annotations.NullMarked;
