/**
 * Finds the files of the running distribution: its JVM, its jars and its start-up caches.
 *
 * <p>Of the launcher's packages, it may import {@code os}.
 */
@NullMarked
package dev.muster.launcher.distribution;

import org.jspecify.annotations.NullMarked;
