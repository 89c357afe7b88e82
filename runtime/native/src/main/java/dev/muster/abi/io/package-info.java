/**
 * Files.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.io;

import org.jspecify.annotations.NullMarked;
