/**
 * The first step of Init: reads the environment to find the launcher, and opens the sockets to it.
 *
 * <p>It may import {@code bootstrap.pmi}, {@code settings}, {@code os} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.bootstrap.launch;

import org.jspecify.annotations.NullMarked;
