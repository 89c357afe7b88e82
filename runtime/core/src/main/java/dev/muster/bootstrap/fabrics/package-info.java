/**
 * The second step of Init: sets up shm, tcp and verbs, and selects the fabric to each other rank.
 *
 * <p>It may import the rest of {@code bootstrap}, and the fabrics.
 */
@NullMarked
package dev.muster.bootstrap.fabrics;

import org.jspecify.annotations.NullMarked;
