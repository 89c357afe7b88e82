/**
 * {@code muster run}: runs an MPIJob on this machine, with an agent in place of each worker pod.
 *
 * <p>Of the command's packages, it may import {@code manifest}.
 */
@NullMarked
package dev.muster.cli.local;

import org.jspecify.annotations.NullMarked;
