/**
 * An agent's part in finding the job's network: its host's addresses, the probes of them, and a
 * free port.
 *
 * <p>Of the launcher's packages, it may import {@code os} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.agent.network;

import org.jspecify.annotations.NullMarked;
