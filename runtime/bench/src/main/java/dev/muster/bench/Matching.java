package dev.muster.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.MPI;
import mpi.Request;

/**
 * An MPI program of one rank that times a message to itself: alone, among many posted receives, and
 * among many unexpected messages. No fabric's time hides that of matching.
 */
public final class Matching {
  private static final int OTHERS = 10_000;
  private static final int REPEATS = 200_000;
  private static final int TURNS = 15;

  private Matching() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    Comm self = MPI.COMM_SELF;
    List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Request[] others = new Request[OTHERS];
    for (int turn = 0; turn < TURNS; turn++) {
      times.get(0).add(nanoseconds(self));
      Arrays.setAll(others, i -> self.iRecv(null, 0, MPI.BYTE, 0, 1 + i));
      times.get(1).add(nanoseconds(self));
      IntStream.rangeClosed(1, 2 * OTHERS).forEach(i -> self.send(null, 0, MPI.BYTE, 0, i));
      Request.waitAll(others);
      times.get(2).add(nanoseconds(self));
      IntStream.rangeClosed(OTHERS + 1, 2 * OTHERS)
          .forEach(i -> self.recv(null, 0, MPI.BYTE, 0, i));
    }
    System.out.printf(
        Locale.ROOT,
        "Nanoseconds for a message: %.0f alone, %.0f among %d posted receives, %.0f among as many unexpected messages%n",
        Medians.of(times.get(0)),
        Medians.of(times.get(1)),
        OTHERS,
        Medians.of(times.get(2)));
    MPI.Finalize();
  }

  /** Half of the messages find their receive posted, and half are unexpected. */
  private static double nanoseconds(Comm self) {
    double start = MPI.wtime();
    for (int i = 0; i < REPEATS; i += 2) {
      Request receive = self.iRecv(null, 0, MPI.BYTE, 0, 0);
      self.send(null, 0, MPI.BYTE, 0, 0);
      receive.waitFor();
      self.send(null, 0, MPI.BYTE, 0, 0);
      self.recv(null, 0, MPI.BYTE, 0, 0);
    }
    return (MPI.wtime() - start) * 1e9 / REPEATS;
  }
}
