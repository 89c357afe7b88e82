import java.util.SplittableRandom;
import mpi.Intracomm;
import mpi.MPI;

/**
 * Estimates the volume of the unit ball in a given number of dimensions, from the share of random
 * points in a cube that fall inside it.
 */
public class Ball {
  private static final int POINTS_PER_RANK = 500_000;

  public static void main(String[] args) {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int dimensions = Integer.parseInt(args[0]);

    SplittableRandom random = new SplittableRandom(world.getRank());
    long[] mine = {0};
    for (int point = 0; point < POINTS_PER_RANK; point++) {
      double square = 0;
      for (int axis = 0; axis < dimensions; axis++) {
        double x = random.nextDouble();
        square += x * x;
      }
      mine[0] += square < 1 ? 1 : 0;
    }

    long[] inside = {0};
    world.reduce(mine, inside, 1, MPI.LONG, MPI.SUM, 0);
    if (world.getRank() == 0) {
      double volume = Math.pow(2, dimensions) * inside[0] / POINTS_PER_RANK / world.getSize();
      System.out.printf("the ball in %d dimensions has a volume of %.1f%n", dimensions, volume);
    }
    MPI.Finalize();
  }
}
