/**
 * The agent's side of one running rank: its stdin, stdout and stderr, its PMI socket and its report
 * socket.
 *
 * <p>Of the launcher's packages, it may import {@code agent.diagnosis}, {@code os}, {@code pmi},
 * {@code pmix}, {@code protocol} and {@code python}.
 */
@NullMarked
package dev.muster.launcher.agent.rank;

import org.jspecify.annotations.NullMarked;
