/**
 * The entry to one rank's messaging. {@link dev.muster.engine.Engine} joins the packages below this
 * one: {@code matching}, {@code operation}, {@code protocol} and {@code progress}, each of which
 * may import only those before it. It may import those and {@code fabric}, and knows nothing of
 * communicators.
 */
@NullMarked
package dev.muster.engine;

import org.jspecify.annotations.NullMarked;
