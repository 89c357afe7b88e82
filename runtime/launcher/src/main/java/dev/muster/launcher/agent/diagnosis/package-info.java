/** TODO */
@NullMarked
package dev.muster.launcher.agent.diagnosis;

import org.jspecify.annotations.NullMarked;
