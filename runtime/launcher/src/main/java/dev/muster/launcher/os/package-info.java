/**
 * The Linux calls that only the launcher needs: starting and reaping processes, descriptors,
 * signals and ELF files. No other package of the launcher makes native calls.
 *
 * <p>It imports {@code dev.muster.os} and {@code dev.muster.diagnosis}, and nothing of the
 * launcher.
 */
@NullMarked
package dev.muster.launcher.os;

import org.jspecify.annotations.NullMarked;
