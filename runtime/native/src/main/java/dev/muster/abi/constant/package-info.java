/**
 * The constants of the ABI. The generator writes the classes from {@code constants.txt}.
 *
 * <p>It may import only the core.
 */
@NullMarked
package dev.muster.abi.constant;

import org.jspecify.annotations.NullMarked;
