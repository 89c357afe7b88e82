/**
 * The algorithms of {@code MPI_Gather}. They import those of no other collective. {@link
 * dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.gather;

import org.jspecify.annotations.NullMarked;
