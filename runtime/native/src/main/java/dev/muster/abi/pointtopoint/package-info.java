/**
 * Point-to-point communication.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.pointtopoint;

import org.jspecify.annotations.NullMarked;
