/** TODO */
@NullMarked
package dev.muster.launcher.output;

import org.jspecify.annotations.NullMarked;
