/**
 * Starts an agent on another host with ssh, srun or pbs_tmrsh, gives it the job secret, and learns
 * its port.
 *
 * <p>Of the launcher's packages, it may import {@code bootstrap.batch}, {@code distribution},
 * {@code hosts}, {@code options}, {@code os} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.bootstrap.starter;

import org.jspecify.annotations.NullMarked;
