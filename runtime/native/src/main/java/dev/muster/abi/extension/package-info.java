/**
 * The extensions of MPICH and Intel MPI, whose names begin with {@code MPIX_}.
 *
 * <p>It may import {@code grequest}, and what that may import.
 */
@NullMarked
package dev.muster.abi.extension;

import org.jspecify.annotations.NullMarked;
