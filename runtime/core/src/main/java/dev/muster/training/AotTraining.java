package dev.muster.training;

import java.io.IOException;
import java.lang.invoke.StringConcatException;
import mpi.Comm;
import mpi.MPI;

/**
 * An MPI program for the JVM to record. Ranks then start from a cache of the classes that it
 * linked, and of which methods it compiled. Its Init makes the most common calls by itself.
 */
public final class AotTraining {
  private AotTraining() {}

  /** The arguments are the jars of {@link TrainedClasses}. */
  public static void main(String[] arguments)
      throws ReflectiveOperationException, IOException, StringConcatException {
    TrainedClasses.initializeIn(arguments);
    TrainedHandles.link();
    for (String jar : arguments) {
      TrainedJdkClasses.load(jar);
    }
    MPI.Init(arguments);
    connect(MPI.COMM_WORLD);
    Comm part = MPI.COMM_WORLD.split(0, 0);
    part.barrier();
    part.free();
    MPI.COMM_WORLD.dup();
    MPI.Finalize();
    System.out.printf("trained in %.1f s, with %d jars%n", MPI.wtime(), arguments.length);
  }

  /**
   * In a job of more than two ranks, the last two are on another host. Each of the others opens a
   * connection to the last one, and accepts one from the one before it.
   */
  private static void connect(Comm world) {
    int last = world.getSize() - 1;
    int rank = world.getRank();
    int[] word = new int[1];
    if (rank < last - 1) {
      world.send(word, 1, MPI.INT, last, 0);
      world.recv(word, 1, MPI.INT, last - 1, 0);
      return;
    }
    for (int other = 0; other < last - 1; other++) {
      if (rank == last) {
        world.recv(word, 1, MPI.INT, other, 0);
      } else {
        world.send(word, 1, MPI.INT, other, 0);
      }
    }
  }
}
