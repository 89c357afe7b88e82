/**
 * The predefined and derived datatypes, their constructors, and their form in external32 files.
 *
 * <p>It imports {@code datatype.layout}, {@code memory} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.datatype;

import org.jspecify.annotations.NullMarked;
