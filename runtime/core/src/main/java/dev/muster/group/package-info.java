/**
 * Groups of processes, and the calls that make and compare them.
 *
 * <p>It may import {@code check} and the engine.
 */
@NullMarked
package dev.muster.group;

import org.jspecify.annotations.NullMarked;
