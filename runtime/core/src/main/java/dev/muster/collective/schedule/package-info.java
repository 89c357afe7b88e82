/**
 * A rank's part in a collective as a list of steps, and the task that runs those steps. It may
 * import {@code collective}, {@code collective.selection}, the engine and the datatypes.
 */
@NullMarked
package dev.muster.collective.schedule;

import org.jspecify.annotations.NullMarked;
