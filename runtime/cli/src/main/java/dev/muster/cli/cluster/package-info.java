/**
 * Reaches a job and its pods on a cluster, by running the user's kubectl.
 *
 * <p>Of the command's packages, it imports none.
 */
@NullMarked
package dev.muster.cli.cluster;

import org.jspecify.annotations.NullMarked;
