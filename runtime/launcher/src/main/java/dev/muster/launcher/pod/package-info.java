/**
 * The side of {@code muster submit} and {@code muster stacks} that runs inside a job's containers,
 * and the archive format that both sides use. Only {@code TarWriter} and {@code TarReader} use
 * Apache Commons Compress, so neither mpiexec nor an agent loads it.
 *
 * <p>Of the launcher's packages, it may import {@code os}.
 */
@NullMarked
package dev.muster.launcher.pod;

import org.jspecify.annotations.NullMarked;
