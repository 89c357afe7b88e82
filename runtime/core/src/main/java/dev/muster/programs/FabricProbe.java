package dev.muster.programs;

import java.nio.ByteBuffer;
import mpi.Comm;
import mpi.MPI;

/**
 * An MPI program that tests the fabric between hosts before a user's program starts. A short and a
 * long message go round a ring. It prints nothing, because a fabric that does not work reports
 * itself. It uses the public binding, so that it starts and fails as a user's program would.
 */
public final class FabricProbe {
  /** This is more than every fabric's eager limit, and than any link's MTU. */
  private static final int LONG_BYTES = 512 << 10;

  private FabricProbe() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    Comm world = MPI.COMM_WORLD;
    int next = (world.getRank() + 1) % world.getSize();
    int previous = Math.floorMod(world.getRank() - 1, world.getSize());
    ByteBuffer out = MPI.newByteBuffer(LONG_BYTES);
    ByteBuffer in = MPI.newByteBuffer(LONG_BYTES);
    for (int bytes : new int[] {1, LONG_BYTES}) {
      world.sendRecv(out, bytes, MPI.BYTE, next, 0, in, bytes, MPI.BYTE, previous, 0);
    }
    MPI.Finalize();
  }
}
