/**
 * The tables that map the program's integer handles to objects.
 *
 * <p>It may import {@code process}, and what that may import.
 */
@NullMarked
package dev.muster.abi.handle;

import org.jspecify.annotations.NullMarked;
