import static mpi.MPI.COMM_WORLD;

import mpi.Intracomm;
import mpi.MPI;

/**
 * One of two models that exchange heat until they are equally warm. Each worker group runs one, as
 * "Coupled NAME TEMPERATURE". Every rank holds the same amount of heat for each degree.
 */
public class Coupled {
  private static final int STEPS = 100;

  public static void main(String[] args) {
    MPI.Init(args);
    if (args.length != 2 || !(COMM_WORLD.getAttr(MPI.APPNUM) instanceof Integer group)) {
      throw new IllegalArgumentException("usage: mpiexec -n N ... Coupled NAME TEMPERATURE : ...");
    }
    Intracomm model = COMM_WORLD.split(group, 0);
    int others = COMM_WORLD.getSize() - model.getSize();
    // The groups' ranks follow each other, so the second group begins where the first ends.
    int otherRoot = group == 0 ? model.getSize() : 0;

    double[] own = {Double.parseDouble(args[1])};
    double[] theirs = {0};
    for (int step = 0; step < STEPS; step++) {
      if (model.getRank() == 0) {
        COMM_WORLD.sendRecv(own, 1, MPI.DOUBLE, otherRoot, 0, theirs, 1, MPI.DOUBLE, otherRoot, 0);
      }
      model.bcast(theirs, 1, MPI.DOUBLE, 0);
      own[0] += 0.5 * (theirs[0] - own[0]) * others / COMM_WORLD.getSize();
    }

    if (model.getRank() == 0) {
      System.out.printf(
          "%s: group %d, %d rank(s), %d degrees%n",
          args[0], group, model.getSize(), Math.round(own[0]));
    }
    MPI.Finalize();
  }
}
