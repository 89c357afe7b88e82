/**
 * The predefined and user-defined operations of reductions, and the loops that apply them.
 *
 * <p>It imports the other {@code datatype} packages, {@code memory}, {@code os} and {@code
 * diagnosis}.
 */
@NullMarked
package dev.muster.datatype.reduction;

import org.jspecify.annotations.NullMarked;
