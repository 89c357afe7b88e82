/**
 * Makes, accepts and authenticates tcp connections on a background event loop, and notices hosts
 * that stop answering. It may import {@code fabric} and {@code fabric.tcp.address}.
 */
@NullMarked
package dev.muster.fabric.tcp.connect;

import org.jspecify.annotations.NullMarked;
