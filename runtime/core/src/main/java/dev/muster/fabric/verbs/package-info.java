/**
 * The fabric over InfiniBand and RoCE, which begins at {@link
 * dev.muster.fabric.verbs.VerbsEndpoint}. It may import {@code fabric} and the packages below this
 * one: {@code discovery}, {@code failure}, {@code ibv}, {@code device}, {@code connect} and {@code
 * datapath}, each of which may import only those before it.
 */
@NullMarked
package dev.muster.fabric.verbs;

import org.jspecify.annotations.NullMarked;
