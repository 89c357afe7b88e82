/**
 * The Process Management Interface, through which a rank learns its number and exchanges business
 * cards with the other ranks of its job.
 *
 * <p>It may import {@code settings} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.bootstrap.pmi;

import org.jspecify.annotations.NullMarked;
