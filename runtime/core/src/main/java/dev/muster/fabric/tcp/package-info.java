/**
 * The tcp fabric, which begins at {@link dev.muster.fabric.tcp.TcpEndpoint}. Netty's event loop
 * makes the connections ({@code connect}), and the calling thread moves the data ({@code
 * datapath}). It may import {@code fabric} and the packages below this one.
 */
@NullMarked
package dev.muster.fabric.tcp;

import org.jspecify.annotations.NullMarked;
