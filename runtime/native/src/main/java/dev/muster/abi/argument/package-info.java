/**
 * Reads and writes the arguments that the program passes by pointer, and translates its buffers and
 * special ranks.
 *
 * <p>It may import {@code constant} and the core.
 */
@NullMarked
package dev.muster.abi.argument;

import org.jspecify.annotations.NullMarked;
