/**
 * The Linux calls that only the launcher needs: starting and reaping processes, descriptors,
 * signals and ELF files. No other package of the launcher makes native calls.
 *
 * <p>Of the launcher's packages, it imports none.
 */
@NullMarked
package dev.muster.launcher.os;

import org.jspecify.annotations.NullMarked;
