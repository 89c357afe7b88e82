/** TODO */
@NullMarked
package dev.muster.launcher.plan;

import org.jspecify.annotations.NullMarked;
