/**
 * The decisions that are particular to a Kubeflow job, and its status and events in Kubeflow's
 * terms.
 *
 * <p>It may import {@code state}, and all of {@code decide} but {@code mpijob}.
 */
@NullMarked
package dev.muster.operator.decide.kubeflow;

import org.jspecify.annotations.NullMarked;
