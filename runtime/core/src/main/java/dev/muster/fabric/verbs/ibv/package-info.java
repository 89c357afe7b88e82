/**
 * The binding of libibverbs: its functions, constants and structs, and how the library is loaded.
 * It may import {@code fabric.verbs.discovery} and {@code fabric.verbs.failure}.
 */
@NullMarked
package dev.muster.fabric.verbs.ibv;

import org.jspecify.annotations.NullMarked;
