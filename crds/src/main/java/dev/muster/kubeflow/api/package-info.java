/**
 * The types of Kubeflow's API, kubeflow.org/v2beta1.
 *
 * <p>It may import {@code api.v1}.
 */
@NullMarked
package dev.muster.kubeflow.api;

import org.jspecify.annotations.NullMarked;
