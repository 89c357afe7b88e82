/**
 * The algorithms of {@code MPI_Reduce}, {@code MPI_Reduce_scatter} and {@code MPI_Scan}. Of the
 * other collectives, they may import {@code gather} and {@code scatter}. {@link
 * dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.reduce;

import org.jspecify.annotations.NullMarked;
