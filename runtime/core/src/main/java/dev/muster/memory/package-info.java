/**
 * The bytes of a message, wherever they lie: in an array, an NIO buffer, a segment or behind a C
 * pointer. {@link dev.muster.memory.Memory} copies between any two of them.
 *
 * <p>It knows no datatype, and imports only {@code os} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.memory;

import org.jspecify.annotations.NullMarked;
