/**
 * The algorithms that write the schedules of collectives. Each collective has a package below this
 * one, with one algorithm in each file and a class that chooses among them. The intercommunicator
 * and neighbourhood collectives are here. All may import {@code collective}, {@code
 * collective.selection} and {@code collective.schedule}.
 *
 * <p>In the cost formulas, p is the number of ranks and n is the bytes of a vector or of one block.
 * A message takes {@code latency} to arrive, and {@code overhead} of its sender's or receiver's
 * time. A byte takes {@code perByte} to move and {@code perOp} to combine.
 *
 * <p>A call is in place if the rank's own block has the same address as input and as output. Sends
 * and receives may still be under way after an algorithm's last step, so a caller that adds more
 * steps begins with an {@code await}.
 */
@NullMarked
package dev.muster.collective.algorithm;

import org.jspecify.annotations.NullMarked;
