/**
 * The plan of a Kubeflow MPIJob, and its objects under the names that mpi-operator gives them.
 *
 * <p>It may import every other package of this module but {@code pods.scheduling}.
 */
@NullMarked
package dev.muster.kubeflow;

import org.jspecify.annotations.NullMarked;
