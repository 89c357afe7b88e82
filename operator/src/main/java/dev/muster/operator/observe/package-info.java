/**
 * The first step of a reconciliation: reads of objects, events and logs. It answers the {@code
 * ClusterQueries} of a decision.
 *
 * <p>It may import {@code state} and {@code client}.
 */
@NullMarked
package dev.muster.operator.observe;

import org.jspecify.annotations.NullMarked;
