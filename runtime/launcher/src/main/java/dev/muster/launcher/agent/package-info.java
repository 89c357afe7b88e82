/**
 * The agent, which starts, serves and ends the ranks of one host. {@code AgentSession} serves one
 * mpiexec, and runs an {@code AgentLoop} for each of its jobs. The loop passes messages to a {@code
 * HostJob}, which has one {@code HostWorld} for each COMM_WORLD.
 *
 * <p>Of the launcher's packages, it may import {@code agent.diagnosis}, {@code agent.network},
 * {@code agent.rank}, {@code agent.start}, {@code channel}, {@code distribution}, {@code os},
 * {@code output}, {@code pmi}, {@code pmix}, {@code protocol}, {@code resources} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.agent;

import org.jspecify.annotations.NullMarked;
