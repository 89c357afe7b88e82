/**
 * The algorithms of {@code MPI_Alltoall}. They import those of no other collective. {@link
 * dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.alltoall;

import org.jspecify.annotations.NullMarked;
