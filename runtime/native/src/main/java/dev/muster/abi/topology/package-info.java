/**
 * Virtual topologies.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.topology;

import org.jspecify.annotations.NullMarked;
