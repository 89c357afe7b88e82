/**
 * The queues in which receives wait for messages and messages for receives, hashed by envelope and
 * source. It imports no other package.
 */
@NullMarked
package dev.muster.engine.matching;

import org.jspecify.annotations.NullMarked;
