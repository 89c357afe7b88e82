/**
 * MPI for Java, with the classes and signatures of Open MPI's binding.
 *
 * <p>A program calls {@link mpi.MPI#Init}, communicates through {@link mpi.MPI#COMM_WORLD} with the
 * methods of {@link mpi.Comm}, and calls {@link mpi.MPI#Finalize}.
 *
 * <p>The package only translates arguments and errors for the library's core, which also serves C
 * and Fortran. It may import the core, and the core never imports it.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
