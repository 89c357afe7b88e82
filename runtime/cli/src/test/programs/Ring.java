import java.nio.file.Files;
import java.nio.file.Path;
import mpi.Intracomm;
import mpi.MPI;

/**
 * Ring LAPS [FILE]: passes a counter round the ranks, each adding one. With FILE, each rank first
 * prints its pid, and waits until that file exists.
 */
public class Ring {
  public static void main(String[] args) throws InterruptedException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    int size = world.getSize();
    if (args.length > 1) {
      System.out.println("rank " + rank + " waits as pid " + ProcessHandle.current().pid());
      while (!Files.exists(Path.of(args[1]))) {
        Thread.sleep(20);
      }
    }
    int[] counter = {0};
    for (int lap = Integer.parseInt(args[0]); lap > 0; lap--) {
      if (rank != 0) {
        world.recv(counter, 1, MPI.INT, rank - 1, 0);
      }
      counter[0]++;
      world.send(counter, 1, MPI.INT, (rank + 1) % size, 0);
      if (rank == 0) {
        world.recv(counter, 1, MPI.INT, size - 1, 0);
      }
    }
    if (rank == 0) {
      System.out.println("counted " + counter[0]);
    }
    MPI.Finalize();
  }
}
