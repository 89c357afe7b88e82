/**
 * A job with its defaults filled in, and one attempt of it: all that a cluster or a local run needs
 * to know.
 *
 * <p>It may import {@code api.v1}.
 */
@NullMarked
package dev.muster.plan;

import org.jspecify.annotations.NullMarked;
