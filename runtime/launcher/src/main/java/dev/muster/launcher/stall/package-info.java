/**
 * Asks the ranks what they wait for, and turns their answers into one stall report. It does no I/O.
 *
 * <p>Of the launcher's packages, it may import {@code hosts}, {@code output}, {@code protocol},
 * {@code report} and {@code watch}.
 */
@NullMarked
package dev.muster.launcher.stall;

import org.jspecify.annotations.NullMarked;
