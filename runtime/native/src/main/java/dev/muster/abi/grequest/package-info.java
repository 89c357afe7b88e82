/**
 * Generalized requests.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.grequest;

import org.jspecify.annotations.NullMarked;
