/**
 * The type map of a datatype, as an immutable tree: its bounds, its type signature, and where each
 * packed byte lies.
 *
 * <p>It is pure arithmetic, and imports no other package of Muster.
 */
@NullMarked
package dev.muster.datatype.layout;

import org.jspecify.annotations.NullMarked;
