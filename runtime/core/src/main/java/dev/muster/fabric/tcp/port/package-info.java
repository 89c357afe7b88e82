/**
 * The ports of {@code MPI_Open_port}, over which the roots of two groups find each other. It may
 * import {@code fabric}, {@code fabric.tcp.address} and {@code fabric.tcp.connect}.
 */
@NullMarked
package dev.muster.fabric.tcp.port;

import org.jspecify.annotations.NullMarked;
