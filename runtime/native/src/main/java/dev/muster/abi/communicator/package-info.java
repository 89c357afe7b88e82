/**
 * Communicators.
 *
 * <p>It may import {@code request}, {@code group} and {@code info}, and what those may import.
 */
@NullMarked
package dev.muster.abi.communicator;

import org.jspecify.annotations.NullMarked;
