/**
 * MPI programs that Muster itself starts, by their names. They are in mpi.jar because every host
 * has that on a rank's class path.
 *
 * <p>They are users of the library, not part of it: they may import only the public binding, {@code
 * mpi}, and no other package may import them.
 */
@NullMarked
package dev.muster.programs;

import org.jspecify.annotations.NullMarked;
