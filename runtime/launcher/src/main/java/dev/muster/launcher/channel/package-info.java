/** TODO */
@NullMarked
package dev.muster.launcher.channel;

import org.jspecify.annotations.NullMarked;
