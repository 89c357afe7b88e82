package dev.muster.launcher.testing;

import mpi.MPI;

/** A rank that prints the sum of all ranks' numbers, which takes every rank and a fabric. */
public final class SumRank {
  private SumRank() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    int[] sum = {MPI.COMM_WORLD.getRank()};
    MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    System.out.println("sum " + sum[0]);
    MPI.Finalize();
  }
}
