/**
 * Sends, receives and probes, with buffered and partitioned messages. Each call checks its
 * arguments, and hands a message to the engine.
 *
 * <p>It may import {@code context} and what lies below it.
 */
@NullMarked
package dev.muster.pointtopoint;

import org.jspecify.annotations.NullMarked;
