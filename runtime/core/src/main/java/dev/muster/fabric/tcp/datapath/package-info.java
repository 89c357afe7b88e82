/**
 * Writes frames to connected sockets and reads them back, on the thread that makes the rank's
 * progress. It may import {@code fabric}, {@code fabric.tcp.address} and {@code
 * fabric.tcp.connect}.
 */
@NullMarked
package dev.muster.fabric.tcp.datapath;

import org.jspecify.annotations.NullMarked;
