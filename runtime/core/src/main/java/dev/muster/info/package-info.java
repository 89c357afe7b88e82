/**
 * Info objects, and the hints that communicators, windows and files keep, for both bindings.
 *
 * <p>It may import {@code session} and all that lies below it.
 */
@NullMarked
package dev.muster.info;

import org.jspecify.annotations.NullMarked;
