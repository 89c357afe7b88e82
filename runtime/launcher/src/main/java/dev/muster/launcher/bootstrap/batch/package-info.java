/** TODO */
@NullMarked
package dev.muster.launcher.bootstrap.batch;

import org.jspecify.annotations.NullMarked;
