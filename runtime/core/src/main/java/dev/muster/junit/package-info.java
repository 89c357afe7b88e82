/**
 * Runs a JUnit test on several ranks. Start with {@link dev.muster.junit.Ranks}.
 *
 * <p>It may import {@code rank} and what lies below it. It reaches package {@code mpi} only by
 * reflection, because each rank loads a copy of its own.
 */
@NullMarked
package dev.muster.junit;

import org.jspecify.annotations.NullMarked;
