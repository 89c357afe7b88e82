/**
 * Dynamic processes: spawn, ports with accept and connect, and published names.
 *
 * <p>It may import {@code communicator}, {@code bootstrap} and what lies below them.
 */
@NullMarked
package dev.muster.dynamic;

import org.jspecify.annotations.NullMarked;
