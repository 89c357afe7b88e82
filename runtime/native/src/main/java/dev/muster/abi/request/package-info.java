/**
 * Requests and statuses.
 *
 * <p>It may import {@code datatype}, and what that may import.
 */
@NullMarked
package dev.muster.abi.request;

import org.jspecify.annotations.NullMarked;
