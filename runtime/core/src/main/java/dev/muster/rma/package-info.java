/**
 * One-sided communication, carried by messages. An origin's {@link dev.muster.rma.CommandSender}
 * sends {@link dev.muster.rma.RmaCommand}s to a target, where a {@link
 * dev.muster.rma.CommandExecutor} executes them one by one. All state is under the engine's guard,
 * which makes accumulates atomic.
 *
 * <p>It may import {@code communicator} and what lies below it.
 */
@NullMarked
package dev.muster.rma;

import org.jspecify.annotations.NullMarked;
