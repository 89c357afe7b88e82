/**
 * One-sided communication.
 *
 * <p>It may import {@code collective}, and what that may import.
 */
@NullMarked
package dev.muster.abi.rma;

import org.jspecify.annotations.NullMarked;
