/**
 * Groups.
 *
 * <p>It may import {@code handle}, and what that may import.
 */
@NullMarked
package dev.muster.abi.group;

import org.jspecify.annotations.NullMarked;
