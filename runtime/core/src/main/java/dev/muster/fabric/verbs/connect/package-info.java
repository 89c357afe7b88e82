/**
 * Connects the queue pairs of two ranks, which negotiate over their tcp connection. It may import
 * {@code fabric} and, of verbs, {@code discovery}, {@code failure}, {@code ibv} and {@code device}.
 */
@NullMarked
package dev.muster.fabric.verbs.connect;

import org.jspecify.annotations.NullMarked;
