/**
 * The constants, and their translation between MPICH's ABI and the standard ABI. The generator
 * writes most of the classes from {@code constants.txt}.
 *
 * <p>It may import only the core.
 */
@NullMarked
package dev.muster.abi.constant;

import org.jspecify.annotations.NullMarked;
