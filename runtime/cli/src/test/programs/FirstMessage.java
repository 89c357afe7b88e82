import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;

/** Rank 0 prints "ready", and sends the job's first message once the file "proceed" exists. */
public class FirstMessage {
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    int[] value = {0};
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.println("ready");
      while (!Files.exists(Path.of("proceed"))) {
        Thread.sleep(50);
      }
      MPI.COMM_WORLD.send(new int[] {7}, 1, MPI.INT, 1, 0);
    } else {
      MPI.COMM_WORLD.recv(value, 1, MPI.INT, 0, 0);
      System.out.println("got " + value[0]);
    }
    MPI.Finalize();
  }
}
