/**
 * {@code muster render}: the objects that the operator would create, built with no cluster.
 *
 * <p>Of the command's packages, it imports none.
 */
@NullMarked
package dev.muster.cli.render;

import org.jspecify.annotations.NullMarked;
