/**
 * mpiexec's part in finding the network over which a job's hosts reach each other. It does no I/O.
 *
 * <p>Of the launcher's packages, it may import {@code hosts}, {@code plan}, {@code protocol} and
 * {@code watch}.
 */
@NullMarked
package dev.muster.launcher.network;

import org.jspecify.annotations.NullMarked;
