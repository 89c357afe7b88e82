/** TODO */
@NullMarked
package dev.muster.launcher.distribution;

import org.jspecify.annotations.NullMarked;
