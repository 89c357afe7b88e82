/**
 * Infos, and the hints of communicators, windows and files.
 *
 * <p>It may import {@code handle}, and what that may import.
 */
@NullMarked
package dev.muster.abi.info;

import org.jspecify.annotations.NullMarked;
