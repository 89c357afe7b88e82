package mpi;

import static mpi.MPI.COMM_WORLD;

import org.junit.jupiter.api.BeforeEach;

/** The base of tests in which each of three ranks talks to its two neighbours. */
abstract class RingOfThreeRanks {
  int me;
  int next;
  int previous;

  @BeforeEach
  void findNeighbours() {
    me = COMM_WORLD.getRank();
    next = (me + 1) % 3;
    previous = (me + 2) % 3;
  }
}
