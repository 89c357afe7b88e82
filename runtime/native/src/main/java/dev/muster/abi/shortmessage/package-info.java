/**
 * The Java side of short_messages.c, which carries short messages between the ranks of a host with
 * no call into the JVM.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.shortmessage;

import org.jspecify.annotations.NullMarked;
