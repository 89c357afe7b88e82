/**
 * The binding for C and Fortran, which is the Java half of libmpi. It translates MPICH's ABI for
 * the core, as package {@code mpi} translates Java's API. A process is one rank, so its state is
 * static.
 *
 * <p>A call goes from its generated C function through {@code entry} to a {@code Calls} class, in
 * the package of its chapter of the standard. {@code functions/*.txt} names the method of each
 * function. The packages {@code constant}, {@code argument}, {@code process} and {@code handle}
 * serve all chapters.
 *
 * <p>The binding may import the core, but not package {@code mpi}.
 */
@NullMarked
package dev.muster.abi;

import org.jspecify.annotations.NullMarked;
