/** TODO */
@NullMarked
package dev.muster.launcher.bootstrap.starter;

import org.jspecify.annotations.NullMarked;
