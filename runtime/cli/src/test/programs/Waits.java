import java.nio.file.Files;
import java.nio.file.Path;
import mpi.Intracomm;
import mpi.MPI;

/**
 * Once all ranks have met, rank 0 prints "met", and they wait as the argument says.
 *
 * <ul>
 *   <li>late: in a barrier for the last rank, which stays outside MPI until the file "proceed"
 *       exists
 *   <li>deadlock: each for a message from the next
 *   <li>steps: in one barrier after another, for ever
 * </ul>
 */
public class Waits {
  public static void main(String[] args) throws InterruptedException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    world.barrier();
    world.barrier();
    if (rank == 0) {
      System.out.println("met");
    }
    if (args[0].equals("deadlock")) {
      world.recv(new int[1], 1, MPI.INT, (rank + 1) % world.getSize(), 7);
    }
    while (args[0].equals("steps")) {
      Thread.sleep(100);
      world.barrier();
    }
    while (rank == world.getSize() - 1 && !Files.exists(Path.of("proceed"))) {
      Thread.sleep(50);
    }
    world.barrier(); // the last
    MPI.Finalize();
  }
}
