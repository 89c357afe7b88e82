/**
 * Attributes, which the standard also calls caching: the values that a program attaches to a
 * communicator, a datatype or a window under a keyval. It serves both bindings.
 *
 * <p>It may import the rank and all that lies below the rank, but no binding.
 */
@NullMarked
package dev.muster.attribute;

import org.jspecify.annotations.NullMarked;
