/**
 * Parses the command lines of {@code mpiexec} and {@code muster agent}.
 *
 * <p>Of the launcher's packages, it may import {@code hosts} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.options;

import org.jspecify.annotations.NullMarked;
