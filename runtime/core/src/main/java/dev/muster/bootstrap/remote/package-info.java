/**
 * How a rank reaches remote jobs: its ports, its table of remote peers, and the tcp fabric to them.
 *
 * <p>It may import {@code bootstrap.launch}, {@code bootstrap.pmi} and the fabrics.
 */
@NullMarked
package dev.muster.bootstrap.remote;

import org.jspecify.annotations.NullMarked;
