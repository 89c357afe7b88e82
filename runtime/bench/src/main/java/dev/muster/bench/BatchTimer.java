package dev.muster.bench;

import java.util.Arrays;
import mpi.Comm;
import mpi.MPI;

/**
 * Times a {@link Benchmark} on all ranks. Each gets rank 0's result, so that all decide alike what
 * to run next.
 */
public record BatchTimer(Comm world, MessageBuffers buffers) {
  /** The mean of one operation, in microseconds. */
  public double mean(Benchmark benchmark, int bytes, int repeats) {
    world.barrier();
    double start = MPI.wtime();
    benchmark.run(world, buffers, bytes, repeats);
    return ofRankZero((MPI.wtime() - start) / repeats / benchmark.operations);
  }

  /** The 99th percentile of one operation, in microseconds. */
  public double percentile99(Benchmark benchmark, int bytes, int repeats) {
    double[] seconds = new double[repeats];
    world.barrier();
    for (int i = 0; i < repeats; i++) {
      double start = MPI.wtime();
      benchmark.run(world, buffers, bytes, 1);
      seconds[i] = MPI.wtime() - start;
    }
    Arrays.sort(seconds);
    return ofRankZero(seconds[(int) (repeats * 99L / 100)] / benchmark.operations);
  }

  private double ofRankZero(double seconds) {
    double[] microseconds = {seconds * 1e6};
    world.bcast(microseconds, 0);
    return microseconds[0];
  }
}
