/**
 * MPI-IO: files that the ranks of a communicator open together, their views, and reads and writes.
 *
 * <p>It may import {@code io.storage}, {@code rank} and what lies below them.
 */
@NullMarked
package dev.muster.io;

import org.jspecify.annotations.NullMarked;
