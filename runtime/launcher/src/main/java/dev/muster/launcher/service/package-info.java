/**
 * The agent service, which starts a separate agent for each mpiexec that has its key.
 *
 * <p>Of the launcher's packages, it may import {@code channel} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.service;

import org.jspecify.annotations.NullMarked;
