package dev.muster.abi.entry;

import static dev.muster.abi.constant.Constants.MPI_ANY_SOURCE;
import static dev.muster.abi.constant.Constants.MPI_FLOAT;
import static dev.muster.abi.constant.Constants.MPI_PROC_NULL;
import static dev.muster.abi.constant.Constants.MPI_REQUEST_NULL;
import static dev.muster.abi.constant.Constants.MPI_SUM;
import static dev.muster.abi.constant.Constants.MPI_UNSIGNED_LONG;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Allgather;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Allgatherv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Allreduce;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Alltoall;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Alltoallv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Barrier;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Bcast;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Comm_rank;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Comm_size;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Gather;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Gatherv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Get_count;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Iallreduce;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Iprobe;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Irecv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Isend;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Recv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Reduce;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Reduce_scatter;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Reduce_scatter_block;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Scan;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Scatter;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Scatterv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Send;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Sendrecv;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Test;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Type_size;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Wait;
import static dev.muster.abi.entry.FunctionNumbers.MPI_Waitall;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.abi.argument.Pointers;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.process.Downcalls;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.request.StatusPointer;
import dev.muster.abi.shortmessage.RepeatedCollectives;
import dev.muster.abi.shortmessage.ShortMessages;
import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.TypeConstructors;
import dev.muster.memory.RawMemory;
import dev.muster.os.Libmuster;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.ProgramCalls.Kind;
import dev.muster.rank.WarmUp;
import java.lang.foreign.Arena;

/**
 * The calls with which a C or Fortran rank {@linkplain WarmUp warms up}. They enter through the
 * upcall, as the program's do, with the arguments of its ABI.
 */
final class CommonCalls implements WarmUp.Calls {
  private static final int MAX_ARGUMENTS = 12;

  private static final int REQUESTS = 4;
  private static final int HANDLE_BYTES = ProgramAbi.IS_STANDARD ? Long.BYTES : Integer.BYTES;
  private static final long STATUS_IGNORE = 0;

  private final ProgramCalls wanted;
  private final long upcall;
  private final Arena arena;
  private final long frame;
  private final long recording;
  private final long out;
  private final long in;
  private final long counts;
  private final long displacements;
  private final long ones;
  private final long zeros;
  private final long requests;
  private final long status;
  private final long result;
  private final long flag;
  private final Comm[] comms;
  private final Datatype vector =
      Datatype.internal(TypeConstructors.vector(8, 1, 2, Primitive.FLOAT).commit());
  private final long first;
  private final long second;
  private final long alone;
  private final long strided = Downcalls.handle(Datatype.HANDLES.export(vector));
  private final long type = Downcalls.handle(MPI_FLOAT);
  private final long wide = Downcalls.handle(MPI_UNSIGNED_LONG);
  private final long sum = Downcalls.handle(MPI_SUM);
  private final long anySource =
      ProgramAbi.IS_STANDARD ? Translation.RANK.toProgram(MPI_ANY_SOURCE) : MPI_ANY_SOURCE;
  private final long nobody =
      ProgramAbi.IS_STANDARD ? Translation.RANK.toProgram(MPI_PROC_NULL) : MPI_PROC_NULL;

  /** It varies a pointer, as the first call with each takes a path of its own. */
  private long newBuffers;

  @SuppressWarnings("MustBeClosedChecker") // by close()
  CommonCalls(long upcall, ProgramCalls wanted, Communicator first, Communicator second) {
    this.wanted = wanted;
    this.upcall = upcall;
    this.arena = Arena.ofConfined();
    this.frame = allocate(MAX_ARGUMENTS);
    this.recording = allocate(RepeatedCollectives.BYTES / Long.BYTES);
    this.out = allocate(WarmUp.MAX_COUNT);
    this.in = allocate(WarmUp.MAX_COUNT);
    this.counts = allocate(1);
    this.displacements = allocate(1);
    this.ones = allocate(1);
    this.zeros = allocate(1);
    this.requests = allocate(REQUESTS);
    this.status = allocate(REQUESTS * StatusPointer.WORDS);
    this.result = allocate(1);
    this.flag = allocate(1);
    this.comms =
        new Comm[] {
          Comm.internal(first), Comm.internal(second), Comm.internal(ThisRank.core().self())
        };
    this.first = Downcalls.handle(Comm.HANDLES.export(comms[0]));
    this.second = Downcalls.handle(Comm.HANDLES.export(comms[1]));
    this.alone = Downcalls.handle(Comm.HANDLES.export(comms[2]));
  }

  private long allocate(long words) {
    return arena.allocate(JAVA_LONG, words).address();
  }

  @Override
  public void make(int count) {
    Pointers.setInt(ones, 1);
    Pointers.setInt(ones + Integer.BYTES, 1);
    Pointers.setInt(counts, count);
    Pointers.setInt(counts + Integer.BYTES, count);
    Pointers.setInt(displacements + Integer.BYTES, count);
    exchange(first, count);
    exchange(second, count);
    if (count <= WarmUp.MAX_EAGER_COUNT) {
      fromRoot(first, count, 0);
      fromRoot(second, count, 1);
      toRoot(first, count, 1);
      toRoot(second, count, 0);
      if (wanted.has(Kind.POINT_TO_POINT)) {
        sendAndReceive(first, count);
        sendAndReceive(second, count);
        takeOverFromC(first, count);
      }
    }
  }

  private void exchange(long comm, int count) {
    if (wanted.has(Kind.POINT_TO_POINT)) {
      startAndComplete(comm, count);
    }
    if (wanted.hasCollectives()) {
      repeatAsCDoes(MPI_Barrier, comm);
    }
    if (wanted.has(Kind.ALL_REDUCE)) {
      repeatAsCDoes(MPI_Allreduce, out, in, count, type, sum, comm);
      call(MPI_Allreduce, out, in, 1, wide, sum, comm);
      // On an echoing communicator, its message would never be received.
      call(MPI_Scan, out, in, count, type, sum, alone);
      call(MPI_Iallreduce, out, in, count, type, sum, comm, requests);
      call(MPI_Wait, requests, status);
    }
    if (wanted.has(Kind.REDUCE_SCATTER)) {
      call(MPI_Reduce_scatter, out, in, counts, type, sum, comm);
      call(MPI_Reduce_scatter_block, out, in, count, type, sum, comm);
    }
    if (wanted.has(Kind.ALL_GATHER)) {
      call(MPI_Allgather, out, count, type, in, count, type, comm);
      call(MPI_Allgather, out, 1, strided, in, 1, strided, comm);
      call(MPI_Allgatherv, out, count, type, in, counts, displacements, type, comm);
    }
    if (wanted.has(Kind.ALL_TO_ALL)) {
      call(MPI_Alltoall, out, count, type, in, count, type, comm);
      call(MPI_Alltoallv, out, ones, zeros, strided, in, ones, zeros, strided, comm);
      call(MPI_Alltoallv, out, counts, displacements, type, in, counts, displacements, type, comm);
    }
  }

  private void startAndComplete(long comm, int count) {
    call(MPI_Irecv, in, count, type, 0, 0, comm, requests);
    call(MPI_Irecv, result, 1, type, 0, 1, comm, requests + HANDLE_BYTES);
    call(MPI_Barrier, comm); // With receives posted, a repeated collective takes its other path.
    call(MPI_Isend, out, count, type, 0, 0, comm, requests + 2L * HANDLE_BYTES);
    call(MPI_Isend, out, 1, type, 0, 1, comm, requests + 3L * HANDLE_BYTES);
    call(MPI_Test, requests, flag, status);
    call(MPI_Waitall, REQUESTS, requests, status);
    call(MPI_Irecv, in, count, type, nobody, 0, comm, requests);
    call(MPI_Wait, requests, status);
    call(MPI_Sendrecv, out, count, type, 0, 0, in, count, type, 0, 0, comm, status);
  }

  private void fromRoot(long comm, int count, int root) {
    if (wanted.has(Kind.BROADCAST)) {
      call(MPI_Bcast, in, count, type, root, comm);
    }
    if (wanted.has(Kind.SCATTER)) {
      call(MPI_Scatter, out, count, type, in, count, type, root, comm);
      call(MPI_Scatterv, out, counts, displacements, type, in, count, type, root, comm);
    }
  }

  private void toRoot(long comm, int count, int root) {
    if (wanted.has(Kind.REDUCE)) {
      call(MPI_Reduce, out, in, count, type, sum, root, comm);
    }
    if (wanted.has(Kind.GATHER)) {
      call(MPI_Gather, out, count, type, in, count, type, root, comm);
      call(MPI_Gatherv, out, count, type, in, counts, displacements, type, root, comm);
    }
  }

  /** The frame of the first call serves as the route. Only the loopback of shm gives it a peer. */
  private void takeOverFromC(long comm, int count) {
    call(Upcall.FIND_ROUTE, comm, 0, type);
    RawMemory.setLong(
        requests, ShortMessages.deferForWarmUp(frame, in, (long) Float.BYTES * count));
    if (RawMemory.getLong(requests) != Downcalls.handle(MPI_REQUEST_NULL)) {
      call(MPI_Send, out + newBuffers++ % 8 * Long.BYTES, count, type, 0, 0, comm);
      call(MPI_Wait, requests, status);
    }
  }

  /** The last receive finds a message that has come before it. */
  private void sendAndReceive(long comm, int count) {
    call(MPI_Send, out, count, type, 0, 0, comm);
    call(MPI_Recv, in, count, type, 0, 0, comm, status);
    call(MPI_Get_count, status, type, result);
    call(MPI_Irecv, in, count, type, 0, 0, comm, requests);
    call(MPI_Send, out, count, type, 0, 0, comm);
    call(MPI_Wait, requests, status);
    call(MPI_Send, out, count, type, 0, 1, comm);
    call(MPI_Send, out, 1, strided, 0, 2, comm);
    call(MPI_Recv, in, 2, strided, anySource, 2, comm, STATUS_IGNORE);
    call(MPI_Sendrecv, out, 2, strided, 0, 3, in, 2, strided, 0, 3, comm, status);
    call(MPI_Iprobe, 0, 1, comm, result, status);
    call(MPI_Recv, in, count, type, 0, 1, comm, STATUS_IGNORE);
    call(MPI_Comm_rank, comm, result);
    call(MPI_Comm_size, comm, result);
    call(MPI_Type_size, type, result);
  }

  /** Has a collective recorded, and then finished in Java from its first step. */
  private void repeatAsCDoes(int function, long... arguments) {
    RepeatedCollectives.begin(recording, function, arguments);
    enter(Upcall.RECORD, recording);
    if (RepeatedCollectives.isComplete(recording)) {
      enter(Upcall.RESUME, recording);
    }
  }

  private void call(int function, long... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      RawMemory.setLong(frame + (long) Long.BYTES * i, arguments[i]);
    }
    enter(function, frame);
  }

  private void enter(int function, long words) {
    if ((int) Libmuster.call(upcall, function, words, 0, 0, 0, 0, 0, 0, 0) != 0) {
      throw new IllegalStateException("function " + function + " failed in the warm-up");
    }
  }

  @Override
  public void close() {
    for (Comm comm : comms) {
      Comm.HANDLES.release(comm);
    }
    Datatype.HANDLES.release(vector);
    arena.close();
  }
}
