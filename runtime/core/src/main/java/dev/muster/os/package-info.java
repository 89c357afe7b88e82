/**
 * Calls to Linux that the JDK lacks, and facts about this host from /proc and /sys. {@link
 * dev.muster.os.Libc} is the one binding of the C library, which the launcher uses too.
 *
 * <p>It imports no other package of Muster.
 */
@NullMarked
package dev.muster.os;

import org.jspecify.annotations.NullMarked;
