/**
 * The algorithms of {@code MPI_Barrier}. Of the other collectives, they may import {@code
 * broadcast} and {@code reduce}. {@link dev.muster.collective.algorithm} explains the cost
 * formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.barrier;

import org.jspecify.annotations.NullMarked;
