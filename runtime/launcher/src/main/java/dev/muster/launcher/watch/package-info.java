/**
 * Tracks the state of mpiexec's links to its agents: which are connected, which are silent, and
 * which have confirmed a suspension.
 *
 * <p>Of the launcher's packages, it may import {@code hosts}, {@code output}, {@code protocol} and
 * {@code report}.
 */
@NullMarked
package dev.muster.launcher.watch;

import org.jspecify.annotations.NullMarked;
