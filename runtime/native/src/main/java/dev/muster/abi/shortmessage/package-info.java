/**
 * The Java side of dispatch.c, which carries short messages and repeated collectives between the
 * ranks of a host with no call into the JVM.
 *
 * <p>It may import {@code communicator}, and what that may import.
 */
@NullMarked
package dev.muster.abi.shortmessage;

import org.jspecify.annotations.NullMarked;
