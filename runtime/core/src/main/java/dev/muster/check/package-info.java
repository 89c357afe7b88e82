/**
 * Checks of the program's calls. {@link dev.muster.check.Arguments} always runs. The rest runs with
 * {@code MUSTER_CHECK}, and finds mismatched collectives, mismatched datatypes and leaked requests.
 *
 * <p>It may import the collectives' schedules, the engine and what lies below them.
 */
@NullMarked
package dev.muster.check;

import org.jspecify.annotations.NullMarked;
