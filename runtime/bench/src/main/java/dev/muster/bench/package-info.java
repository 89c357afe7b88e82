/**
 * The benchmarks behind {@code muster bench}, and small programs that time one part of the library.
 *
 * <p>They use the {@code mpi} package alone, as a user's program does.
 */
@NullMarked
package dev.muster.bench;

import org.jspecify.annotations.NullMarked;
