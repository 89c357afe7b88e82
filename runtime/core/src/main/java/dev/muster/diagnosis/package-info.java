/**
 * Errors and diagnoses as data, and the lines in which a rank reports to its agent. The launcher
 * uses these types too.
 *
 * <p>It imports no other package of Muster.
 */
@NullMarked
package dev.muster.diagnosis;

import org.jspecify.annotations.NullMarked;
