/**
 * The stdin, stdout and stderr of mpiexec. It merges the output of all ranks line by line, and
 * formats mpiexec's own messages.
 *
 * <p>Of the launcher's packages, it may import {@code os} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.output;

import org.jspecify.annotations.NullMarked;
