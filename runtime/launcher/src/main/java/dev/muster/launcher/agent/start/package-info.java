/** TODO */
@NullMarked
package dev.muster.launcher.agent.start;

import org.jspecify.annotations.NullMarked;
