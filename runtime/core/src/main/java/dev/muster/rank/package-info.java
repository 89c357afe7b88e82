/**
 * {@link dev.muster.rank.Rank}, the library's instance in one process, which Init builds and
 * Finalize takes down. Start here to see how the parts fit together.
 *
 * <p>It may import {@code dynamic}, {@code profile} and all that lies below them.
 */
@NullMarked
package dev.muster.rank;

import org.jspecify.annotations.NullMarked;
