/**
 * Error codes and error handlers.
 *
 * <p>It may import {@code handle}, and what that may import.
 */
@NullMarked
package dev.muster.abi.errhandler;

import org.jspecify.annotations.NullMarked;
