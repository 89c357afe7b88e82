package dev.muster.bench;

import java.util.List;
import java.util.Locale;
import mpi.Comm;
import mpi.MPI;
import mpi.Request;

/** The patterns that are timed. Those between two ranks use the first and the last. */
public enum Benchmark {
  /** A message there and one back. The time is for one way. */
  PINGPONG("PingPong", 2) {
    @Override
    public void run(Comm world, MessageBuffers buffers, int bytes, int repeats) {
      int rank = world.getRank();
      int last = world.getSize() - 1;
      for (int i = 0; i < repeats; i++) {
        if (rank == 0) {
          world.send(buffers.out(), bytes, MPI.BYTE, last, 0);
          world.recv(buffers.in(), bytes, MPI.BYTE, last, 0);
        } else if (rank == last) {
          world.recv(buffers.in(), bytes, MPI.BYTE, 0, 0);
          world.send(buffers.out(), bytes, MPI.BYTE, 0, 0);
        }
      }
    }
  },

  /** A window of non-blocking messages one way, then an empty reply. The time is for one. */
  STREAM("Stream", Benchmark.WINDOW) {
    @Override
    public void run(Comm world, MessageBuffers buffers, int bytes, int repeats) {
      int rank = world.getRank();
      int last = world.getSize() - 1;
      Request[] window = new Request[WINDOW];
      for (int i = 0; i < repeats && (rank == 0 || rank == last); i++) {
        for (int j = 0; j < WINDOW; j++) {
          window[j] =
              rank == 0
                  ? world.iSend(buffers.outBuffer(), bytes, MPI.BYTE, last, 0)
                  : world.iRecv(buffers.inBuffer(), bytes, MPI.BYTE, 0, 0);
        }
        Request.waitAll(window);
        if (rank == 0) {
          world.recv(null, 0, MPI.BYTE, last, 1);
        } else {
          world.send(null, 0, MPI.BYTE, 0, 1);
        }
      }
    }
  },

  /** A sum of doubles over all ranks. */
  ALLREDUCE("Allreduce", 1) {
    @Override
    public void run(Comm world, MessageBuffers buffers, int bytes, int repeats) {
      for (int i = 0; i < repeats; i++) {
        world.allReduce(buffers.out(), buffers.in(), bytes / Double.BYTES, MPI.DOUBLE, MPI.SUM);
      }
    }
  },

  /** A barrier over all ranks. It ignores the size. */
  BARRIER("Barrier", 1) {
    @Override
    public void run(Comm world, MessageBuffers buffers, int bytes, int repeats) {
      for (int i = 0; i < repeats; i++) {
        world.barrier();
      }
    }
  };

  public static final List<Benchmark> DEFAULTS = List.of(PINGPONG, STREAM, ALLREDUCE);

  private static final int WINDOW = 32;

  final String title;

  /** How many timed operations one repeat holds. */
  public final int operations;

  Benchmark(String title, int operations) {
    this.title = title;
    this.operations = operations;
  }

  public abstract void run(Comm world, MessageBuffers buffers, int bytes, int repeats);

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
