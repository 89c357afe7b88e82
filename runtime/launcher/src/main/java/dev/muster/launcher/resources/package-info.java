/**
 * Reads which CPUs and GPUs and how much memory an agent may use, and divides them among the
 * agent's ranks.
 *
 * <p>Of the launcher's packages, it may import {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.resources;

import org.jspecify.annotations.NullMarked;
