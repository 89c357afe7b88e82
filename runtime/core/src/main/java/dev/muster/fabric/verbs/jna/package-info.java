/**
 * The only code that uses JNA. It runs in a class loader of its own, so nothing may import it. It
 * may import {@code fabric.verbs.ibv}.
 */
@NullMarked
package dev.muster.fabric.verbs.jna;

import org.jspecify.annotations.NullMarked;
