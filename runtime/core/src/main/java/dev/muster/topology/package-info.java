/**
 * Cartesian, graph and distributed graph topologies, as values. The calls that give one to a
 * communicator are in {@code communicator}.
 *
 * <p>It may import {@code group} and {@code check}.
 */
@NullMarked
package dev.muster.topology;

import org.jspecify.annotations.NullMarked;
