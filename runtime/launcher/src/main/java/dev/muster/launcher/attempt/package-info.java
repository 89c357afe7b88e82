/**
 * The launcher's side of an attempt, in a pod and under {@code muster run}. {@code AttemptRunner}
 * runs the launcher's command, which may call mpiexec any number of times, and keeps a link to each
 * worker's agent meanwhile.
 *
 * <p>Of the launcher's packages, it may import {@code bootstrap}, {@code distribution}, {@code
 * hosts}, {@code job}, {@code os}, {@code output}, {@code plan}, {@code pod}, {@code protocol},
 * {@code report}, {@code rsh} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.attempt;

import org.jspecify.annotations.NullMarked;
