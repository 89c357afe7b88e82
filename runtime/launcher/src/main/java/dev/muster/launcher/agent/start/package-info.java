/**
 * Builds each rank's command and environment, and starts its process.
 *
 * <p>Of the launcher's packages, it may import {@code agent.diagnosis}, {@code agent.rank}, {@code
 * distribution}, {@code os}, {@code pmix}, {@code protocol} and {@code resources}.
 */
@NullMarked
package dev.muster.launcher.agent.start;

import org.jspecify.annotations.NullMarked;
