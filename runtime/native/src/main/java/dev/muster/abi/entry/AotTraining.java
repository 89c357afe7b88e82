package dev.muster.abi.entry;

import static dev.muster.abi.constant.Constants.MPI_COMM_WORLD;
import static dev.muster.abi.constant.Constants.MPI_DOUBLE;
import static dev.muster.abi.constant.Constants.MPI_INT;
import static dev.muster.abi.constant.Constants.MPI_ORDER_C;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.abi.argument.Pointers;
import dev.muster.os.Libmuster;
import dev.muster.training.TrainedClasses;
import dev.muster.training.TrainedHandles;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Does what a C rank does at its start and its end, for the JVM to record. It stands in for a C
 * program, as only a JVM that ends by itself writes its record.
 */
final class AotTraining {
  /** Room for a {@code struct muster_thread}, and for the arguments of each call. */
  private static final int WORDS = 8;

  private AotTraining() {}

  public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
    TrainedClasses.initializeIn(arguments);
    TrainedHandles.link();
    new Thread(() -> {}).start(); // It has no name, as a thread that C attaches has none.
    long upcall = Upcall.start(0);
    long thread = Arena.global().allocate(JAVA_LONG, WORDS).address();
    MemorySegment frame = Arena.global().allocate(JAVA_LONG, WORDS);
    long result = frame.address() + Long.BYTES * (WORDS - 1);
    Upcall.call(Upcall.REGISTER_THREAD, thread);
    call(upcall, FunctionNumbers.MPI_Init, frame);
    call(upcall, FunctionNumbers.MPI_Comm_size, frame, MPI_COMM_WORLD, result);
    int last = Pointers.getInt(result) - 1;
    if (last > 1) {
      // It opens a connection to one rank of the other host, and accepts one from the other rank.
      call(upcall, FunctionNumbers.MPI_Send, frame, result, 1, MPI_INT, last, 0, MPI_COMM_WORLD);
      call(
          upcall,
          FunctionNumbers.MPI_Recv,
          frame,
          result,
          1,
          MPI_INT,
          last - 1,
          0,
          MPI_COMM_WORLD,
          0);
    }
    call(upcall, FunctionNumbers.MPI_Comm_split, frame, MPI_COMM_WORLD, 0, 0, result);
    call(upcall, FunctionNumbers.MPI_Barrier, frame, Pointers.getInt(result));
    call(upcall, FunctionNumbers.MPI_Comm_free, frame, result);
    call(upcall, FunctionNumbers.MPI_Comm_dup, frame, MPI_COMM_WORLD, result);
    makeDatatypes(upcall, frame, result);
    call(upcall, FunctionNumbers.MPI_Finalize, frame);
  }

  /** The first of each constructor would otherwise generate classes for tens of milliseconds. */
  private static void makeDatatypes(long upcall, MemorySegment frame, long result) {
    long ones = Arena.global().allocateFrom(JAVA_INT, 1, 1).address();
    long twos = Arena.global().allocateFrom(JAVA_INT, 2, 2).address();
    long places = Arena.global().allocateFrom(JAVA_LONG, 0, 8).address();
    long types = Arena.global().allocateFrom(JAVA_INT, MPI_INT, MPI_DOUBLE).address();
    call(upcall, FunctionNumbers.MPI_Type_contiguous, frame, 2, MPI_INT, result);
    call(upcall, FunctionNumbers.MPI_Type_vector, frame, 2, 1, 2, MPI_INT, result);
    call(upcall, FunctionNumbers.MPI_Type_indexed, frame, 2, ones, twos, MPI_INT, result);
    call(
        upcall,
        FunctionNumbers.MPI_Type_create_subarray,
        frame,
        2,
        twos,
        ones,
        ones,
        MPI_ORDER_C,
        MPI_INT,
        result);
    call(upcall, FunctionNumbers.MPI_Type_create_struct, frame, 2, ones, places, types, result);
    call(upcall, FunctionNumbers.MPI_Type_create_resized, frame, MPI_INT, 0, 8, result);
    call(upcall, FunctionNumbers.MPI_Type_commit, frame, result);
    call(upcall, FunctionNumbers.MPI_Type_free, frame, result);
  }

  private static void call(long upcall, int function, MemorySegment frame, long... arguments) {
    MemorySegment.copy(arguments, 0, frame, JAVA_LONG, 0, arguments.length);
    if (Libmuster.IS_LOADED) {
      Libmuster.call(upcall, function, frame.address(), 0, 0, 0, 0, 0, 0, 0);
    } else {
      Upcall.call(function, frame.address());
    }
  }
}
