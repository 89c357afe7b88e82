/**
 * Waiting for, testing and cancelling the operations that requests stand for.
 *
 * <p>It may import the engine.
 */
@NullMarked
package dev.muster.request;

import org.jspecify.annotations.NullMarked;
