/**
 * The eager and rendezvous protocols, which turn sends and receives into frames and back. Nothing
 * here waits or locks. It may import {@code engine.matching}, {@code engine.operation} and {@code
 * fabric}.
 */
@NullMarked
package dev.muster.engine.protocol;

import org.jspecify.annotations.NullMarked;
