/**
 * The programs with which the {@code compare} scripts time Muster beside other MPIs, and print the
 * ratios.
 *
 * <p>It imports {@code dev.muster.bench} and {@code mpi}.
 */
@NullMarked
package dev.muster.bench.compare;

import org.jspecify.annotations.NullMarked;
