/**
 * The state of a communicator: its ranks, their context ids, the tags of its collectives, and the
 * resources that all communicators of a rank share. The calls that use this state lie above it.
 *
 * <p>It may import {@code group}, {@code topology}, {@code request}, {@code check}, {@code
 * bootstrap.remote} and what lies below them.
 */
@NullMarked
package dev.muster.context;

import org.jspecify.annotations.NullMarked;
