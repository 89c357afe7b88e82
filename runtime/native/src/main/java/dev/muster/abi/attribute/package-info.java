/**
 * Keyvals, attributes and the names of objects.
 *
 * <p>It may import {@code errhandler}, and what that may import.
 */
@NullMarked
package dev.muster.abi.attribute;

import org.jspecify.annotations.NullMarked;
