/**
 * An agent that listens on a port, and serves the calls of mpiexec that have its secret. {@code
 * AgentService} follows the launcher's attempts, and {@code RunningCalls} gives each call to the
 * agent's own process or to another.
 *
 * <p>Of the launcher's packages, it may import {@code agent}, {@code channel}, {@code
 * distribution}, {@code os}, {@code pod}, {@code protocol} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.service;

import org.jspecify.annotations.NullMarked;
