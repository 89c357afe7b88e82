package dev.muster.programs;

import java.io.IOException;
import mpi.Comm;
import mpi.MPI;

/**
 * An MPI program for the JVM to record. Ranks then start from a cache of the classes that it
 * linked, and of which methods it compiled. Its Init makes the most common calls by itself.
 */
public final class AotTraining {
  private AotTraining() {}

  /** The arguments are the jars of {@link TrainedClasses}. */
  public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
    TrainedClasses.initializeIn(arguments);
    MPI.Init(arguments);
    Comm part = MPI.COMM_WORLD.split(0, 0);
    part.barrier();
    part.free();
    MPI.COMM_WORLD.dup();
    MPI.Finalize();
    System.out.printf("trained in %.1f s, with %d jars%n", MPI.wtime(), arguments.length);
  }
}
