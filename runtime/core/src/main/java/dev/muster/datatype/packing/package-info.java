/**
 * Checks a buffer against a count and a datatype, and presents its data as packed bytes, which is
 * all that the engine and the fabrics see.
 *
 * <p>It imports {@code datatype}, {@code datatype.layout}, {@code memory} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.datatype.packing;

import org.jspecify.annotations.NullMarked;
