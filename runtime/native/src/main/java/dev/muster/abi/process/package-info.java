/**
 * The program's process: the rank that it is, its threads that call MPI, and the calls from Java
 * back into C.
 *
 * <p>It may import {@code argument}, and what that may import.
 */
@NullMarked
package dev.muster.abi.process;

import org.jspecify.annotations.NullMarked;
