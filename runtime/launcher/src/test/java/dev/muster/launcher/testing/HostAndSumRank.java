package dev.muster.launcher.testing;

import dev.muster.os.ThisHost;
import mpi.MPI;

/** A Java rank that sums the ranks, and says how many CPUs its launcher has. */
public final class HostAndSumRank {
  private HostAndSumRank() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    int[] sum = {MPI.COMM_WORLD.getRank()};
    MPI.COMM_WORLD.allReduce(sum, 1, MPI.INT, MPI.SUM);
    String cpus = arguments.length > 0 ? " cpus " + ThisHost.launcherCpus() : "";
    System.out.print(
        "rank "
            + MPI.COMM_WORLD.getRank()
            + " on "
            + ThisHost.name()
            + " sum "
            + sum[0]
            + cpus
            + "\n");
    MPI.Finalize();
  }
}
