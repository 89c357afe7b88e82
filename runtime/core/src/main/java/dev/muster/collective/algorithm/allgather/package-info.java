/**
 * The algorithms of {@code MPI_Allgather}. Of the other collectives, they may import {@code gather}
 * and {@code broadcast}. {@link dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.allgather;

import org.jspecify.annotations.NullMarked;
