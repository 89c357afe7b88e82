/**
 * Collective communication, and the operations of reductions.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.collective;

import org.jspecify.annotations.NullMarked;
