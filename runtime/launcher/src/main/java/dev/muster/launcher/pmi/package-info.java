/**
 * The server's side of the PMI-1 wire protocol. Each agent has the sessions of its ranks and a
 * cache, and mpiexec has the key-value store and the name service.
 *
 * <p>Of the launcher's packages, it may import {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.pmi;

import org.jspecify.annotations.NullMarked;
