/**
 * Explains why a rank could not start or why it ended, from its exit status and its last output.
 *
 * <p>Of the launcher's packages, it may import {@code distribution}, {@code os}, {@code pmi} and
 * {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.agent.diagnosis;

import org.jspecify.annotations.NullMarked;
