/**
 * The algorithms of {@code MPI_Scatter}. They import those of no other collective. {@link
 * dev.muster.collective.algorithm} explains the cost formulas.
 */
@NullMarked
package dev.muster.collective.algorithm.scatter;

import org.jspecify.annotations.NullMarked;
