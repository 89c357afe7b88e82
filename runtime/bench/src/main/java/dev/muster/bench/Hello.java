package dev.muster.bench;

import mpi.MPI;

/** The smallest MPI program, for timing a job from its start to its exit. */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    System.out.println("hello from " + MPI.COMM_WORLD.getRank());
    MPI.Finalize();
  }
}
