/**
 * Turns a command line, or a rank's request to spawn, into a {@code JobSpec}: the hosts, the
 * placement of the ranks, and their commands and variables.
 *
 * <p>Of the launcher's packages, it may import {@code bootstrap}, {@code distribution}, {@code
 * hosts}, {@code options}, {@code os}, {@code protocol} and {@code rsh}.
 */
@NullMarked
package dev.muster.launcher.plan;

import org.jspecify.annotations.NullMarked;
