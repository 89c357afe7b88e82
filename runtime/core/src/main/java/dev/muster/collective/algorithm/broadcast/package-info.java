/**
 * The algorithms of {@code MPI_Bcast}. Of the other collectives, they may import {@code scatter}.
 * {@link dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.broadcast;

import org.jspecify.annotations.NullMarked;
