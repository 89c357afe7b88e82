/** TODO */
@NullMarked
package dev.muster.launcher.agent.rank;

import org.jspecify.annotations.NullMarked;
