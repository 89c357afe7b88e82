/**
 * The ways in which mpiexec gets an agent on a host. {@code BootstrapSelector} chooses one. It
 * either runs the agent as a thread, starts an agent and connects to it, or connects to one that is
 * already listening.
 *
 * <p>Of the launcher's packages, it may import {@code agent}, {@code bootstrap.batch}, {@code
 * bootstrap.starter}, {@code channel}, {@code distribution}, {@code hosts}, {@code options}, {@code
 * protocol} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.bootstrap;

import org.jspecify.annotations.NullMarked;
