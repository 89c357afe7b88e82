/**
 * The collective calls of a communicator. Each checks its arguments, has an algorithm write a
 * schedule, and runs that in the communicator's context.
 *
 * <p>It may import {@code context}, the rest of {@code collective}, and what lies below them.
 */
@NullMarked
package dev.muster.collective.call;

import org.jspecify.annotations.NullMarked;
