/**
 * Process creation and management: spawns, ports and published names.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.dynamic;

import org.jspecify.annotations.NullMarked;
