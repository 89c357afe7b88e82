/**
 * The program behind {@code muster tune}, which finds the fastest algorithm for each collective.
 *
 * <p>It imports {@code dev.muster.bench}, and the library below its bindings, where an algorithm
 * can be chosen.
 */
@NullMarked
package dev.muster.bench.tune;

import org.jspecify.annotations.NullMarked;
