/**
 * Error handlers, error codes, and how a fatal error ends the job, for both bindings.
 *
 * <p>It may import {@code session} and all that lies below it.
 */
@NullMarked
package dev.muster.errhandler;

import org.jspecify.annotations.NullMarked;
