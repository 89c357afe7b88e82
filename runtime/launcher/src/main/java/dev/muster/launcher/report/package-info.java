/** TODO */
@NullMarked
package dev.muster.launcher.report;

import org.jspecify.annotations.NullMarked;
