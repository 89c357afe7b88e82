package mpi;

import dev.muster.communicator.Communicator;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.ProgramCalls.Kind;
import dev.muster.rank.WarmUp;
import java.nio.IntBuffer;

/** The calls with which a Java rank {@linkplain WarmUp warms up}. */
final class CommonCalls implements WarmUp.Calls {
  private final ProgramCalls wanted;
  private final Intracomm first = new Intracomm();
  private final Intracomm second = new Intracomm();
  private final int[] array = new int[2 * WarmUp.MAX_COUNT];
  private final IntBuffer direct = MPI.newIntBuffer(2 * WarmUp.MAX_COUNT);
  private final double[] doubles = new double[1];
  private final byte[] bytes = new byte[1];
  private final Request[] requests = new Request[4];
  private final Datatype strided = Datatype.createVector(8, 1, 2, MPI.INT);

  CommonCalls(ProgramCalls wanted, Communicator first, Communicator second) {
    this.wanted = wanted;
    this.first.setCore(first);
    this.second.setCore(second);
    strided.commit();
  }

  @Override
  public void make(int count) {
    exchange(first, array, direct, count);
    exchange(second, direct, array, count);
    if (count > WarmUp.MAX_EAGER_COUNT) {
      return;
    }
    if (wanted.has(Kind.BROADCAST)) {
      first.bcast(array, count, MPI.INT, 0);
      second.bcast(direct, count, MPI.INT, 1);
    }
    if (wanted.has(Kind.REDUCE)) {
      first.reduce(array, direct, count, MPI.INT, MPI.SUM, 1);
      second.reduce(array, direct, count, MPI.INT, MPI.SUM, 0);
    }
    if (wanted.has(Kind.GATHER)) {
      first.gather(array, count, MPI.INT, direct, count, MPI.INT, 1);
      second.gather(array, count, MPI.INT, direct, count, MPI.INT, 0);
    }
    if (wanted.has(Kind.SCATTER)) {
      first.scatter(array, count, MPI.INT, direct, count, MPI.INT, 0);
      second.scatter(array, count, MPI.INT, direct, count, MPI.INT, 1);
    }
    if (wanted.has(Kind.POINT_TO_POINT)) {
      sendAndReceive(first, count);
      sendAndReceive(second, count);
    }
  }

  private void exchange(Intracomm comm, Object out, Object in, int count) {
    if (wanted.has(Kind.POINT_TO_POINT)) {
      startAndComplete(comm, out, in, count);
    }
    if (wanted.has(Kind.BARRIER)) {
      comm.barrier();
    }
    if (wanted.has(Kind.ALL_REDUCE)) {
      comm.allReduce(out, in, count, MPI.INT, MPI.SUM);
      comm.allReduce(1.0, MPI.SUM);
    }
    if (wanted.has(Kind.ALL_GATHER)) {
      comm.allGather(out, count, MPI.INT, in, count, MPI.INT);
    }
    if (wanted.has(Kind.ALL_TO_ALL)) {
      comm.allToAll(out, count, MPI.INT, in, count, MPI.INT);
    }
  }

  private void startAndComplete(Intracomm comm, Object out, Object in, int count) {
    int self = comm.getRank();
    requests[0] = comm.iRecv(in, count, MPI.INT, self, 0);
    requests[1] = comm.iRecv(doubles, self, comm.getSize());
    comm.barrier(); // With receives posted, a repeated collective takes its other path.
    requests[2] = comm.iSend(out, count, MPI.INT, self, 0);
    requests[3] = comm.iSend(doubles, self, comm.getSize());
    requests[0].test();
    requests[0].waitFor();
    Request.waitAll(requests);
    comm.iRecv(doubles, MPI.PROC_NULL, 0).waitStatus();
    comm.sendRecv(out, count, MPI.INT, self, 0, in, count, MPI.INT, self, 0);
  }

  /** The last two receives find messages that have come before them. */
  private void sendAndReceive(Intracomm comm, int count) {
    comm.send(array, count, MPI.INT, 0, 0);
    comm.recv(direct, count, MPI.INT, 0, 0).getCount(MPI.INT);
    Request posted = comm.iRecv(array, count, MPI.INT, 0, 0);
    comm.send(direct, count, MPI.INT, 0, 0);
    posted.waitFor();
    comm.send(bytes, 0, 1);
    comm.send(doubles, 0, 2);
    comm.send(array, 1, strided, 0, 3);
    comm.recv(direct, 1, strided, MPI.ANY_SOURCE, 3);
    comm.recv(doubles, 0, 2);
    comm.recv(bytes, 0, MPI.ANY_TAG);
    MPI.wtime();
  }

  @Override
  public void close() {
    strided.free();
  }
}
