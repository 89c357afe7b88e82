/**
 * The tool information interface, {@code MPI_T}. Its control variables are Muster's settings, and
 * its performance variables and events come from observing the engine. {@link
 * dev.muster.tool.ToolInterface} is the way in. A job that does not use it loads none of it.
 *
 * <p>It may import {@code session}, and what that may import.
 */
@NullMarked
package dev.muster.tool;

import org.jspecify.annotations.NullMarked;
