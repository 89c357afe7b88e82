/**
 * Where C enters Java. {@link dev.muster.abi.entry.Upcall} passes each call to the generated {@code
 * Entries}. Those read its arguments, call a method of a {@code Calls} class, and raise its error.
 *
 * <p>It may import every other package of the binding, and the core.
 */
@NullMarked
package dev.muster.abi.entry;

import org.jspecify.annotations.NullMarked;
