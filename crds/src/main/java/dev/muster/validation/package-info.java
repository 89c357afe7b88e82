/**
 * Checks a manifest without a cluster, and refuses what the API server would refuse.
 *
 * <p>It may import {@code plan} and the API types.
 */
@NullMarked
package dev.muster.validation;

import org.jspecify.annotations.NullMarked;
