/**
 * Carries frames as sends and RDMA reads, and fails over to tcp when a link is lost. It may import
 * {@code fabric} and, of verbs, {@code failure}, {@code device} and {@code connect}.
 */
@NullMarked
package dev.muster.fabric.verbs.datapath;

import org.jspecify.annotations.NullMarked;
