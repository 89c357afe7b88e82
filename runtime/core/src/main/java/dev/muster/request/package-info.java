/**
 * The state of a request, for both bindings, and the calls that wait for, test and cancel the
 * operations that requests stand for.
 *
 * <p>It may import {@code check} and the engine.
 */
@NullMarked
package dev.muster.request;

import org.jspecify.annotations.NullMarked;
