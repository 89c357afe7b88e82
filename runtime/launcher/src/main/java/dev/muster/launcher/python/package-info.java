/**
 * Diagnoses Python programs, which may never call MPI, from what they print on stderr.
 *
 * <p>Of the launcher's packages, it may import {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.python;

import org.jspecify.annotations.NullMarked;
