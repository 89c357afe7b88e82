/**
 * Starting and ending MPI in a process, for both bindings. {@link dev.muster.session.WorldModel} is
 * the way of {@code MPI_Init} and {@code MPI_Finalize}, and {@link dev.muster.session.OpenSession}
 * that of MPI 4's sessions.
 *
 * <p>It may import the rank and all that lies below the rank, but no binding.
 */
@NullMarked
package dev.muster.session;

import org.jspecify.annotations.NullMarked;
