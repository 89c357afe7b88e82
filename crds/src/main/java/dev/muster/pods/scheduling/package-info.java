/**
 * What gang schedulers and Kueue need to be told about a job's pods.
 *
 * <p>It may import {@code plan} and {@code api.v1}.
 */
@NullMarked
package dev.muster.pods.scheduling;

import org.jspecify.annotations.NullMarked;
