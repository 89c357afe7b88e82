/**
 * The tuning table, which chooses the algorithm for each call, and the file that extends it. It may
 * import {@code collective}.
 */
@NullMarked
package dev.muster.collective.selection;

import org.jspecify.annotations.NullMarked;
