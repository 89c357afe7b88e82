/**
 * Reads which nodes Slurm or PBS has allocated to the batch job that mpiexec runs in.
 *
 * <p>Of the launcher's packages, it may import {@code hosts} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.bootstrap.batch;

import org.jspecify.annotations.NullMarked;
