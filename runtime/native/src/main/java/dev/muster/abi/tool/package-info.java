/**
 * The tool information interface, {@code MPI_T}. Its calls return their errors, and call no
 * handler.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.tool;

import org.jspecify.annotations.NullMarked;
