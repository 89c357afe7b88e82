/**
 * The server's side of OpenPMIx's wire protocol, as far as Open MPI's ranks need it. Each agent has
 * a server for its ranks, and mpiexec has the data that they commit. Nothing here does I/O.
 *
 * <p>The server presents itself as version 3.2, which every later client still speaks to.
 *
 * <p>Of the launcher's packages, it may import {@code pmi} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.pmix;

import org.jspecify.annotations.NullMarked;
