/**
 * Starting and ending MPI, sessions, and queries of the environment.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.session;

import org.jspecify.annotations.NullMarked;
