/**
 * The shared-memory fabric. Each rank has one inbox, into which the other ranks of its host write.
 * It may import {@code fabric}, {@code memory}, {@code os}, {@code settings} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.fabric.shm;

import org.jspecify.annotations.NullMarked;
