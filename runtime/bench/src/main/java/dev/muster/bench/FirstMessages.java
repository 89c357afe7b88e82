package dev.muster.bench;

import mpi.Comm;
import mpi.MPI;

/**
 * Prints how long the first 1,000 messages of two ranks take, with no call between Init and them.
 */
public final class FirstMessages {
  private static final int ROUND_TRIPS = 500;

  private FirstMessages() {}

  public static void main(String[] arguments) {
    double[] value = new double[1];
    MPI.Init(arguments);
    Comm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    double start = MPI.wtime();
    for (int i = 0; i < ROUND_TRIPS; i++) {
      if (rank == 0) {
        world.send(value, 1, MPI.DOUBLE, 1, 0);
      }
      world.recv(value, 1, MPI.DOUBLE, 1 - rank, 0);
      if (rank == 1) {
        world.send(value, 1, MPI.DOUBLE, 0, 0);
      }
    }
    double seconds = MPI.wtime() - start;
    if (rank == 0) {
      System.out.println(seconds * 1e3 + " ms");
    }
    MPI.Finalize();
  }
}
