/**
 * What reading and writing share about the API server's client: how objects are addressed, and what
 * errors mean.
 *
 * <p>It imports no other package of the operator.
 */
@NullMarked
package dev.muster.operator.client;

import org.jspecify.annotations.NullMarked;
