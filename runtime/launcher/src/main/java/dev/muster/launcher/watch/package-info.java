/** TODO */
@NullMarked
package dev.muster.launcher.watch;

import org.jspecify.annotations.NullMarked;
